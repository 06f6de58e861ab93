package io.tinyhop.rest;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Times as requests write them. */
public final class Times {
  public static final String EXPECTED = "must be an RFC 3339 time, such as 2030-01-31T09:00:00Z";

  private Times() {}

  /** Cut to the millisecond, as MongoDB stores it. */
  public static Optional<Instant> parse(String text) {
    try {
      return Optional.of(OffsetDateTime.parse(text))
          .filter(time -> time.getYear() >= 0 && time.getYear() <= 9999)
          .map(time -> time.toInstant().truncatedTo(ChronoUnit.MILLIS));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
