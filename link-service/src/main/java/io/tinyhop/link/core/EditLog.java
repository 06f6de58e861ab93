package io.tinyhop.link.core;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tinyhop.audit.Action;
import io.tinyhop.identity.Accounts;
import io.tinyhop.link.parts.fields.Choices;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.links.Link;
import io.tinyhop.links.history.Histories;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Says what an edit changes, and stores that in one transaction with the edit. */
@Singleton
class EditLog {

  private final LinkAudit audit;

  private final Histories histories;
  private final Accounts accounts;
  private final LinkWriter writer;
  private final Renames renames;
  private final ObjectMapper json;

  EditLog(
      Histories histories,
      Accounts accounts,
      LinkWriter writer,
      Renames renames,
      ObjectMapper json,
      LinkAudit audit) {
    this.audit = audit;

    this.histories = histories;
    this.accounts = accounts;
    this.writer = writer;
    this.renames = renames;
    this.json = json;
  }

  /** In the values that replies show. For a secret, true to true is a new one. */
  List<Histories.FieldChange> differences(Choices before, Choices after) {
    Map<ObjectId, String> usernames =
        accounts.usernamesOf(
            Stream.of(before, after)
                .flatMap(link -> link.terms().viewers().stream())
                .distinct()
                .toList());
    return LinkFields.ALL.stream()
        .filter(field -> field.differs(before, after, usernames))
        .map(
            field ->
                new Histories.FieldChange(
                    field.name(),
                    textOf(field.show(before, usernames)),
                    textOf(field.show(after, usernames))))
        .toList();
  }

  Histories.FieldChange change(String field, Object before, Object after) {
    return new Histories.FieldChange(field, textOf(before), textOf(after));
  }

  /** Throws when the link, or the key of its new code, is no longer as it was read. */
  void store(
      Actor actor,
      Action action,
      Link read,
      Link edited,
      Renames.Plan naming,
      Histories.Edit edit) {
    String fields =
        edit.changes().stream().map(Histories.FieldChange::field).collect(Collectors.joining(", "));
    writer.commit(
        List.of(audit.of(actor, action, read, fields)),
        transaction -> {
          histories.append(transaction, read.id(), edit);
          return renames.store(transaction, read, edited, naming);
        });
  }

  private String textOf(@Nullable Object value) {
    return json.valueToTree(value).toString();
  }
}
