package io.tinyhop.link.adapters.stats;

import io.tinyhop.api.TimeRange;
import io.tinyhop.api.Times;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.statistics.series.Reading;
import io.tinyhop.statistics.series.Slice;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.statistics.series.Timeline;
import io.tinyhop.visitors.Breakdown;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.bson.types.ObjectId;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Reads statistics for a range, and puts them in the API's form. */
@Singleton
class StatsViews {
  static final int MOST_LINKS = 20_000;

  private static final int DEFAULT_DAYS = 30;

  private final Readings readings;
  private final TopLinks top;
  private final boolean countriesSetUp;
  private final StatsView.@Nullable Credit countriesCredit;

  StatsViews(
      Readings readings,
      TopLinks top,
      @ConfigProperty(name = "tinyhop.country-sources") Optional<String> countrySources,
      @ConfigProperty(name = "tinyhop.country-download") boolean downloadsCountries) {
    this.readings = readings;
    this.top = top;
    this.countriesSetUp = countrySources.isPresent() || downloadsCountries;
    this.countriesCredit = downloadsCountries ? StatsView.Credit.DB_IP : null;
  }

  static TimeRange rangeOf(@Nullable String from, @Nullable String to, @Nullable String tz) {
    return TimeRange.parse(
        from,
        to,
        tz,
        end ->
            end.minusNanos(1)
                .toLocalDate()
                .minusDays(DEFAULT_DAYS - 1)
                .atStartOfDay(end.getZone()));
  }

  StatsView ofLink(Link link, TimeRange range, Interval interval) {
    List<Instant> periods = interval.periodsOf(range);
    return viewOf(readings.of(List.of(link.id()), range), interval, periods, null);
  }

  StatsView ofAccount(ObjectId account, TimeRange range, Interval interval) {
    List<Instant> periods = interval.periodsOf(range);
    Reading reading = readings.of(Statistics.subjectsOf(account), range);
    return viewOf(reading, interval, periods, top.ofAccount(account, reading.total(), range));
  }

  /** The sum of some links, with the leaders among those that may be shown. */
  StatsView ofLinks(
      List<Links.Entry> links, Predicate<Link> mayShow, TimeRange range, Interval interval) {
    List<Instant> periods = interval.periodsOf(range);
    Reading reading = readings.of(links.stream().map(Links.Entry::id).toList(), range);
    return viewOf(reading, interval, periods, top.among(links, mayShow, reading));
  }

  private StatsView viewOf(
      Reading reading,
      Interval interval,
      List<Instant> periods,
      @Nullable List<StatsView.TopLink> topLinks) {
    Slice total = reading.total();
    Reading.Visitors visitors = reading.visitors();
    long people =
        Math.round(
            visitors.newByQuarter().values().stream().mapToDouble(Double::doubleValue).sum());
    List<Interval.Point> series = Interval.series(periods, reading.clicksByQuarter());
    Map<String, List<StatsView.Share>> breakdowns = new LinkedHashMap<>();
    Breakdown.ALL.stream()
        .filter(breakdown -> topLinks == null || breakdown.spansLinks())
        .forEach(breakdown -> breakdowns.put(breakdown.plural(), shares(total, breakdown)));
    return new StatsView(
        startOf(reading.fromQuarter()),
        startOf(reading.toQuarter()),
        total.clicks(),
        total.botClicks(),
        people == 0 && !visitors.uncounted().isEmpty() ? null : people,
        visitors.uncounted().isEmpty(),
        interval == Interval.HOUR ? series : Interval.withVisitors(series, periods, visitors),
        breakdowns,
        countriesSetUp,
        countriesCredit,
        topLinks);
  }

  private static Instant startOf(int quarter) {
    return Times.writable(Instant.ofEpochMilli(quarter * Timeline.QUARTER_MILLIS));
  }

  /** The clicks that had no name go under one of their own, so that it adds up. */
  private static List<StatsView.Share> shares(Slice total, Breakdown breakdown) {
    List<Map.Entry<String, Long>> named = total.top(breakdown);
    var whole = new Slice();
    named.forEach(name -> whole.count(breakdown, name.getKey(), name.getValue()));
    long unnamed = total.clicks() - named.stream().mapToLong(Map.Entry::getValue).sum();
    String rest = breakdown.rest();
    if (rest != null && unnamed > 0) {
      whole.count(breakdown, rest, unnamed);
    }
    return whole.top(breakdown).stream()
        .map(name -> new StatsView.Share(name.getKey(), name.getValue()))
        .toList();
  }
}
