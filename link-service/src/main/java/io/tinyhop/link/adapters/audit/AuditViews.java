package io.tinyhop.link.adapters.audit;

import io.tinyhop.api.Page;
import io.tinyhop.audit.AuditEntries;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.teams.Teams;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Pages of the audit log, in the API's form. */
@Singleton
class AuditViews {
  record EntryView(
      Instant at,
      String by,
      @Nullable String key,
      @Nullable String keyId,
      String action,
      String subject,
      @Nullable String detail,
      @Nullable String teamName) {}

  private final AuditEntries entries;
  private final Teams teams;

  AuditViews(AuditEntries entries, Teams teams) {
    this.entries = entries;
    this.teams = teams;
  }

  Page<EntryView> pageOf(
      Optional<ObjectId> owner, @Nullable String limit, @Nullable String cursor) {
    int size = Page.size(limit);
    return Page.of(
            entries.newest(owner, Page.afterId(cursor), size + 1),
            size,
            entry -> entry.id().toHexString())
        .as(this::viewsOf);
  }

  private List<EntryView> viewsOf(List<AuditEntries.AuditEntry> found) {
    Map<ObjectId, String> teamNames =
        teams.namesOf(
            found.stream().flatMap(entry -> Stream.ofNullable(entry.owner())).distinct().toList());
    return found.stream()
        .map(
            entry -> {
              Caller.Key key = entry.key();
              return new EntryView(
                  entry.at(),
                  entry.by(),
                  key == null ? null : key.name(),
                  key == null ? null : key.id().toHexString(),
                  entry.action(),
                  entry.subject(),
                  entry.detail(),
                  teamNames.get(entry.owner()));
            })
        .toList();
  }
}
