package io.tinyhop.api;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Times as requests write them. */
public final class Times {
  public static final String EXPECTED = "must be an RFC 3339 time, such as 2030-01-31T09:00:00Z";

  private static final Instant EARLIEST = Instant.parse("0000-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999Z");

  private Times() {}

  /** The nearest time that RFC 3339 can write in UTC. An offset or rounding can lead past those. */
  public static Instant writable(Instant time) {
    if (time.isBefore(EARLIEST)) {
      return EARLIEST;
    }
    return time.isAfter(LATEST) ? LATEST : time;
  }

  /** Cut to the millisecond, as MongoDB stores it. */
  public static Optional<Instant> parse(String text) {
    try {
      return Optional.of(OffsetDateTime.parse(text))
          .filter(time -> time.getYear() >= 0 && time.getYear() <= 9999)
          .map(time -> writable(time.toInstant().truncatedTo(ChronoUnit.MILLIS)));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
