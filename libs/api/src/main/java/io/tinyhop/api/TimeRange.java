package io.tinyhop.api;

import io.tinyhop.service.problems.Problem;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The {@code from}, {@code to} and {@code tz} parameters. The range ends just before {@code to}.
 */
public record TimeRange(Instant from, Instant to, ZoneId zone) {
  /** A date stands for the whole of that day in the zone, so {@code to} can be today. */
  public static TimeRange parse(
      @Nullable String from,
      @Nullable String to,
      @Nullable String tz,
      UnaryOperator<ZonedDateTime> defaultStart) {
    ZoneId zone = Parameters.given(tz).map(TimeRange::zoneOf).orElse(ZoneOffset.UTC);
    Instant end =
        Parameters.given(to)
            .map(text -> timeOf("to", text, zone, 1))
            .orElseGet(() -> Instant.now().truncatedTo(ChronoUnit.MILLIS).plusMillis(1));
    Instant start =
        Parameters.given(from)
            .map(text -> timeOf("from", text, zone, 0))
            .orElseGet(
                () ->
                    Collections.min(
                        List.of(end, defaultStart.apply(end.atZone(zone)).toInstant())));
    if (Times.writable(start).isAfter(Times.writable(end))) {
      throw Problem.invalid("from", "must not be after the end of the range");
    }
    return new TimeRange(Times.writable(start), Times.writable(end), zone);
  }

  /** A time, or the start of a date in UTC. */
  public static Instant startOf(String name, String text) {
    return timeOf(name, text, ZoneOffset.UTC, 0);
  }

  public static ZoneId zoneOf(String text) {
    try {
      return ZoneId.of(withPlus(text));
    } catch (DateTimeException e) {
      throw Problem.invalid("tz", "must be a time zone, such as Europe/Paris or +05:30");
    }
  }

  private static Instant timeOf(String name, String text, ZoneId zone, int daysAfterADate) {
    try {
      return text.length() == "2030-01-31".length()
          ? LocalDate.parse(text).plusDays(daysAfterADate).atStartOfDay(zone).toInstant()
          : Times.parse(withPlus(text)).orElseThrow(() -> new DateTimeException(text));
    } catch (DateTimeException e) {
      throw Problem.invalid(name, Times.EXPECTED + ", or a date");
    }
  }

  /** A plus that was typed into a URL arrives as a space. */
  private static String withPlus(String text) {
    return text.replace(' ', '+');
  }
}
