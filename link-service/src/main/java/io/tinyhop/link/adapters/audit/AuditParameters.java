package io.tinyhop.link.adapters.audit;

import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditEntries;
import io.tinyhop.service.problems.Problem;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query of both audit logs. */
public class AuditParameters {
  @RestQuery public @Nullable String by;
  @RestQuery public @Nullable String action;
  @RestQuery public @Nullable String subject;
  @RestQuery public @Nullable String from;
  @RestQuery public @Nullable String to;
  @RestQuery public @Nullable String tz;
  @RestQuery public @Nullable String format;
  @RestQuery public @Nullable String excel;
  @RestQuery public @Nullable String limit;
  @RestQuery public @Nullable String cursor;

  AuditEntries.Wanted wantedOf(Optional<ObjectId> owner) {
    Optional<String> label = Parameters.given(action);
    if (label.isPresent()
        && Stream.of(Action.values()).noneMatch(known -> known.label().equals(label.get()))) {
      throw Problem.invalid("action", "must be an entry's action, such as link.created");
    }
    TimeRange range = TimeRange.parse(from, to, tz, end -> Instant.EPOCH.atZone(end.getZone()));
    return new AuditEntries.Wanted(
        owner,
        Parameters.given(by),
        label,
        Parameters.given(subject),
        Parameters.given(from).map(_ -> range.from()),
        Parameters.given(to).map(_ -> range.to()));
  }

  boolean wantsCsv() {
    String wanted = Parameters.given(format).orElse("json");
    if (!wanted.matches("json|csv")) {
      throw Problem.invalid("format", "must be json or csv");
    }
    return wanted.equals("csv");
  }
}
