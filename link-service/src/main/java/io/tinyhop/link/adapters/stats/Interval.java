package io.tinyhop.link.adapters.stats;

import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.api.Times;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.statistics.series.Reading;
import io.tinyhop.statistics.series.Timeline;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The periods of a series, which follow the caller's clock through its daylight-saving changes. */
public enum Interval {
  HOUR,
  DAY,
  WEEK,
  MONTH;

  private static final int MOST_POINTS = 10_000;

  /**
   * The period that starts at a time.
   *
   * @param visitors null for an hour, and where some clicks are from before visitors were counted
   */
  public record Point(Instant time, long clicks, @Nullable Long visitors) {}

  static Interval parse(@Nullable String text) {
    try {
      return Parameters.given(text).map(name -> valueOf(name.toUpperCase(Locale.ROOT))).orElse(DAY);
    } catch (IllegalArgumentException e) {
      throw Problem.invalid("interval", "must be hour, day, week or month");
    }
  }

  /** The start of every period that the range touches. */
  List<Instant> periodsOf(TimeRange range) {
    List<Instant> starts = new ArrayList<>();
    ZonedDateTime start = startOf(range.from().atZone(range.zone()));
    do {
      if (starts.size() == MOST_POINTS) {
        throw Problem.invalid("interval", "gives more than 10,000 points for this range");
      }
      starts.add(start.toInstant());
      start = after(start);
    } while (start.toInstant().isBefore(range.to()));
    return starts;
  }

  /** Every quarter falls in exactly one period, so the series adds up to the total. */
  static List<Point> series(List<Instant> periods, Map<Integer, Long> clicksByQuarter) {
    long[] clicks = new long[periods.size()];
    long[] starts = periods.stream().mapToLong(Instant::toEpochMilli).toArray();
    clicksByQuarter.forEach((quarter, count) -> clicks[periodOf(quarter, starts)] += count);
    return IntStream.range(0, clicks.length)
        .mapToObj(n -> new Point(Times.writable(periods.get(n)), clicks[n], null))
        .toList();
  }

  /** The running sum is what is rounded, so that the points add up to the whole. */
  static List<Point> withVisitors(
      List<Point> series, List<Instant> periods, Reading.Visitors visitors) {
    long[] starts = periods.stream().mapToLong(Instant::toEpochMilli).toArray();
    double[] firsts = new double[starts.length];
    visitors.newByQuarter().forEach((quarter, count) -> firsts[periodOf(quarter, starts)] += count);
    Set<Integer> uncounted =
        visitors.uncounted().stream()
            .map(quarter -> periodOf(quarter, starts))
            .collect(Collectors.toSet());
    List<Point> points = new ArrayList<>();
    double sum = 0;
    for (int n = 0; n < firsts.length; n++) {
      long before = Math.round(sum);
      sum += uncounted.contains(n) ? 0 : firsts[n];
      points.add(
          new Point(
              series.get(n).time(),
              series.get(n).clicks(),
              uncounted.contains(n) ? null : Math.round(sum) - before));
    }
    return points;
  }

  private static int periodOf(int quarter, long[] starts) {
    int found = Arrays.binarySearch(starts, quarter * Timeline.QUARTER_MILLIS);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  private ZonedDateTime startOf(ZonedDateTime time) {
    return switch (this) {
      case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
      case DAY -> time.toLocalDate().atStartOfDay(time.getZone());
      case WEEK -> time.toLocalDate().with(DayOfWeek.MONDAY).atStartOfDay(time.getZone());
      case MONTH -> time.toLocalDate().withDayOfMonth(1).atStartOfDay(time.getZone());
    };
  }

  private ZonedDateTime after(ZonedDateTime start) {
    ZonedDateTime later =
        switch (this) {
          case HOUR -> start.plusHours(1);
          case DAY -> start.plusDays(1);
          case WEEK -> start.plusWeeks(1);
          case MONTH -> start.plusMonths(1);
        };
    ZonedDateTime next = startOf(later);
    // Where clocks go back by half an hour, an hour later is still the same hour.
    return next.isAfter(start) ? next : startOf(later.plusMinutes(30));
  }
}
