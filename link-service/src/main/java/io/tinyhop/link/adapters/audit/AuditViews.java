package io.tinyhop.link.adapters.audit;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.audit.AuditEntries;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.tinyhop.link.adapters.formats.spreadsheet.Spreadsheets;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /** With no owner, everyone's. */
  Response replyTo(AuditParameters asked, Optional<ObjectId> owner) {
    AuditEntries.Wanted wanted = asked.wantedOf(owner);
    if (asked.wantsCsv()) {
      List<AuditEntries.AuditEntry> first = entries.newest(wanted, Optional.empty(), Page.LARGEST);
      return Spreadsheets.download(
          "audit-log", Parameters.flag("excel", asked.excel), out -> writeCsv(wanted, first, out));
    }
    int size = Page.size(asked.limit);
    return Response.ok(
            Page.of(
                    entries.newest(wanted, Page.afterId(asked.cursor), size + 1),
                    size,
                    entry -> entry.id().toHexString())
                .as(this::viewsOf),
            MediaType.APPLICATION_JSON)
        .build();
  }

  private void writeCsv(
      AuditEntries.Wanted wanted, List<AuditEntries.AuditEntry> first, OutputStream out)
      throws IOException {
    CsvWriter csv =
        Spreadsheets.writerOn(out)
            .writeRecord("at", "by", "key", "keyId", "action", "subject", "detail", "teamName");
    for (var group = first;
        !group.isEmpty();
        group = entries.newest(wanted, Optional.of(group.getLast().id()), Page.LARGEST)) {
      for (EntryView entry : viewsOf(group)) {
        csv.writeRecord(
            Stream.<@Nullable Object>of(
                    entry.at(),
                    entry.by(),
                    entry.key(),
                    entry.keyId(),
                    entry.action(),
                    entry.subject(),
                    entry.detail(),
                    entry.teamName())
                .map(cell -> Formulas.disarmed(Objects.toString(cell, "")))
                .toList());
      }
    }
    csv.flush();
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
