package io.tinyhop.link.adapters.stats;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.links.Link;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.statistics.series.Timeline;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The last days' clicks of the links in a list. */
@Singleton
public class RecentDays {
  private static final int MOST_DAYS = 31;
  private static final int MOST_LINKS = 100;

  /** So many days up to today, by the clocks of a zone. */
  public record Span(int days, ZoneId zone) {
    /** Empty when none is asked for. */
    public static Optional<Span> parse(@Nullable String days, @Nullable String tz, int links) {
      Optional<Integer> asked = Parameters.number("recentDays", days, 1, MOST_DAYS);
      if (asked.isPresent() && links > MOST_LINKS) {
        throw Problem.invalid("limit", "must be at most " + MOST_LINKS + " with recentDays");
      }
      return asked.map(
          count ->
              new Span(count, Parameters.given(tz).map(TimeRange::zoneOf).orElse(ZoneOffset.UTC)));
    }
  }

  private final Statistics statistics;
  private final Clock clock;

  RecentDays(Statistics statistics, Clock clock) {
    this.statistics = statistics;
    this.clock = clock;
  }

  /** By each link's id, oldest day first. */
  public Map<ObjectId, List<Long>> of(List<Link> links, Span span) {
    Instant now = clock.instant();
    LocalDate today = LocalDate.ofInstant(now, span.zone());
    int[] starts =
        today
            .minusDays(span.days() - 1L)
            .datesUntil(today.plusDays(1))
            .mapToInt(
                day -> Timeline.quarterOf(day.atStartOfDay(span.zone()).toInstant().toEpochMilli()))
            .toArray();
    return Maps.transformValues(
        statistics.clicksOfEach(
            links.stream().map(Link::id).toList(), starts, Timeline.quarterOf(now.toEpochMilli())),
        Longs::asList);
  }
}
