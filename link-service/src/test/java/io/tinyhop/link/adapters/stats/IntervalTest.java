package io.tinyhop.link.adapters.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.api.TimeRange;
import io.tinyhop.statistics.series.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class IntervalTest {
  @Provide
  Arbitrary<ZoneId> zones() {
    return Arbitraries.of(
            "UTC",
            "Europe/Paris",
            "America/Havana",
            "America/St_Johns",
            "Asia/Kathmandu",
            "Australia/Lord_Howe",
            "Pacific/Chatham",
            "Pacific/Apia")
        .map(ZoneId::of);
  }

  @Property(tries = 200, seed = "1")
  void eachQuarterLandsInThePeriodThatTheLocalClockShows(
      @ForAll("zones") ZoneId zone, @ForAll Interval interval, @ForAll long seed) {
    Random random = new Random(seed);
    Instant from =
        Instant.parse("2011-01-01T00:00:00Z")
            .plus(Duration.ofMinutes(15L * random.nextInt(500_000)));
    Instant click = from.plus(Duration.ofMinutes(15L * random.nextInt(35_000)));
    List<Instant> periods =
        interval.periodsOf(new TimeRange(from, from.plus(Duration.ofDays(365)), zone));

    List<Interval.Point> series =
        Interval.series(periods, Map.of(Timeline.quarterOf(click.toEpochMilli()), 3L));

    assertThat(periods).isSorted().doesNotHaveDuplicates();
    DateTimeFormatter period =
        DateTimeFormatter.ofPattern(
                Map.of(
                        Interval.HOUR,
                        "yyyy-MM-dd HH",
                        Interval.DAY,
                        "yyyy-MM-dd",
                        Interval.WEEK,
                        "YYYY-ww",
                        Interval.MONTH,
                        "yyyy-MM")
                    .get(interval),
                Locale.GERMANY) // Where a week starts on Monday.
            .withZone(zone);
    assertThat(series)
        .filteredOn(point -> point.clicks() > 0)
        .singleElement()
        .satisfies(
            point -> assertThat(period.format(point.time())).isEqualTo(period.format(click)));
  }
}
