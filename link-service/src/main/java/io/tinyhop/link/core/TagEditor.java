package io.tinyhop.link.core;

import com.mongodb.client.ClientSession;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.events.SharedPages;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.search.index.SearchIndex;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.LinkScan;
import io.tinyhop.links.Links;
import io.tinyhop.links.SearchWords;
import io.tinyhop.links.TagUse;
import io.tinyhop.links.history.Histories;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.jspecify.annotations.Nullable;

/**
 * Renames, merges and deletes an owner's tags, a batch of links at a time. A call that is cut off
 * can be repeated.
 */
@Singleton
public class TagEditor {
  private static final int BATCH = 500;

  /** What takes a tag's place on each link, and what becomes of its shared pages. */
  record Replacement(
      String tag,
      List<String> successors,
      Consumer<ClientSession> ofPages,
      AuditLog.Pending entry) {}

  private final Links links;
  private final Histories histories;
  private final EditLog log;
  private final LinkAudit audit;
  private final Transactions transactions;
  private final SearchIndex index;
  private final SharedPages pages;
  private final Clock clock;

  TagEditor(
      Links links,
      Histories histories,
      EditLog log,
      LinkAudit audit,
      Transactions transactions,
      SearchIndex index,
      SharedPages pages,
      Clock clock) {
    this.pages = pages;
    this.links = links;
    this.histories = histories;
    this.log = log;
    this.audit = audit;
    this.transactions = transactions;
    this.index = index;
    this.clock = clock;
  }

  /** Into a tag that exists, this is a merge. A shared page must not come to show other links. */
  public TagUse rename(Actor actor, String tag, @Nullable String typed) {
    String name = LabelRules.tag("name", typed);
    boolean merges = !termOf(name).equals(termOf(tag)) && !scan(actor, name).nextAny(1).isEmpty();
    Consumer<ClientSession> ofPages =
        merges
            ? transaction -> pages.removeOfTag(transaction, actor.owner(), tag)
            : transaction -> pages.followTag(transaction, actor.owner(), tag, name);
    return new TagUse(
        name,
        replace(
            actor,
            new Replacement(
                tag,
                List.of(name),
                ofPages,
                audit.counting(
                    actor,
                    count ->
                        Action.TAG_RENAMED.on(tag, "to " + name + ", on " + Action.some(count))))));
  }

  public void delete(Actor actor, String tag) {
    replace(
        actor,
        new Replacement(
            tag,
            List.of(),
            transaction -> pages.removeOfTag(transaction, actor.owner(), tag),
            audit.counting(
                actor, count -> Action.TAG_DELETED.on(tag, "from " + Action.some(count)))));
  }

  private static SearchWords.Term termOf(String tag) {
    return SearchWords.tagged(tag.replace('\0', ' '));
  }

  private LinkScan scan(Actor actor, String tag) {
    return new LinkScan(
        links,
        new LinkQuery(
            actor.owner(), null, null, List.of(termOf(tag)), LinkQuery.State.ANY, clock.instant()),
        Optional.empty());
  }

  private int replace(Actor actor, Replacement replacement) {
    actor.requireLinkWriter();
    LinkScan scan = scan(actor, replacement.tag());
    int changed = 0;
    while (!scan.isDone()) {
      changed += replaceOn(scan.next(BATCH).stream().map(Link::key).toList(), actor, replacement);
    }
    if (changed == 0) {
      throw ProblemType.NOT_FOUND.because("None of your links has this tag.");
    }
    return changed;
  }

  @Retry(
      retryOn = Overtaken.class,
      maxRetries = -1,
      maxDuration = Overtaken.PATIENCE_MILLIS,
      jitter = 10)
  int replaceOn(List<String> keys, Actor actor, Replacement replacement) {
    Predicate<String> isMeant = old -> termOf(old).equals(termOf(replacement.tag()));
    Function<Link, List<String>> tagsOf =
        link ->
            LabelRules.distinct(
                link.labels().tags().stream()
                    .flatMap(
                        old ->
                            isMeant.test(old)
                                ? replacement.successors().stream()
                                : Stream.of(old)));
    List<Link> tagged =
        links.withKeys(keys).values().stream()
            .filter(
                link ->
                    !link.deleted()
                        && link.owner().equals(actor.owner())
                        && link.labels().tags().stream().anyMatch(isMeant))
            .toList();
    List<Link> batch =
        tagged.stream().filter(link -> !tagsOf.apply(link).equals(link.labels().tags())).toList();
    if (batch.isEmpty()) {
      return tagged.size();
    }
    Instant now = clock.instant();
    Map<ObjectId, Histories.Edit> edits =
        batch.stream()
            .collect(
                Collectors.toMap(
                    Link::id,
                    link ->
                        new Histories.Edit(
                            link.version() + 1,
                            now,
                            actor.name(),
                            List.of(
                                log.change(
                                    LinkFields.TAGS.name(),
                                    link.labels().tags(),
                                    tagsOf.apply(link))))));
    transactions.run(
        Duration.ofSeconds(8),
        transaction -> {
          Overtaken.unless(
              links.changeAll(
                      transaction,
                      batch,
                      link -> link.relabelled(link.labels().withTags(tagsOf.apply(link)), now))
                  == batch.size());
          histories.appendToEach(transaction, edits);
          replacement.ofPages().accept(transaction);
          audit.record(transaction, Collections.nCopies(batch.size(), replacement.entry()));
          return batch;
        });
    index.noteWrites(batch);
    return tagged.size();
  }
}
