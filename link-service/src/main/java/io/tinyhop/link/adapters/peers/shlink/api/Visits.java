package io.tinyhop.link.adapters.peers.shlink.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.tinyhop.api.Parameters;
import io.tinyhop.clicklog.LogLine;
import io.tinyhop.clicklog.LogReader;
import io.tinyhop.clicklog.Visitor;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.visitors.Breakdown;
import io.vertx.core.MultiMap;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The click log in the form of Shlink's visits. */
@Singleton
class Visits {

  private static final int MOST_A_PAGE = 5000;
  private static final int MOST_READ = 500_000;

  /** Only the names of browser and system are kept, so the agent is the least that says them. */
  private static final Map<String, String> SIGNS =
      Map.of(
          "Windows",
          "Windows NT 10.0",
          "macOS",
          "Macintosh",
          "iOS",
          "iPhone",
          "ChromeOS",
          "CrOS",
          "Edge",
          "Edg",
          "Opera",
          "OPR",
          "Samsung Internet",
          "SamsungBrowser");

  record Location(
      String countryCode,
      String countryName,
      String regionName,
      String cityName,
      int latitude,
      int longitude,
      String timezone,
      @JsonProperty("isEmpty") boolean isEmpty) {}

  record Visit(
      @Nullable String referer,
      Instant date,
      String userAgent,
      boolean potentialBot,
      String visitedUrl,
      @Nullable String redirectUrl,
      @Nullable Location visitLocation) {}

  private final LogReader log;
  private final LinkAddresses addresses;

  Visits(LogReader log, LinkAddresses addresses) {
    this.log = log;
    this.addresses = addresses;
  }

  /** {@code links} is empty for all of the owner's. */
  Map<String, Paging.Paged<Visit>> of(
      ObjectId owner, Optional<List<ObjectId>> links, MultiMap query) {
    Paging paging = Paging.of(query, -1, MOST_A_PAGE);
    boolean withBots = !Parameters.flag("excludeBots", query.get("excludeBots"));
    Optional<Set<String>> wanted =
        links.map(ids -> ids.stream().map(ObjectId::toHexString).collect(Collectors.toSet()));
    var range =
        new LogReader.Query(
            owner,
            links.filter(ids -> ids.size() == 1).map(List::getFirst),
            Requests.timeOf(query, "startDate").orElse(Instant.EPOCH),
            Requests.timeOf(query, "endDate")
                .map(end -> end.plusSeconds(1))
                .orElse(LinkTerms.NEVER),
            Optional.empty());
    var read = new AtomicInteger();
    Paging.Paged<Visit> page =
        paging.among(
            log.readBackwards(range)
                .map(LogReader.Entry::click)
                .filter(
                    click -> {
                      if (read.incrementAndGet() > MOST_READ) {
                        throw Problem.invalid(
                            "startDate",
                            "leaves over 500,000 visits to count. Choose a shorter range");
                      }
                      return (withBots || !click.visitor().bot())
                          && wanted.map(ids -> ids.contains(click.link())).orElse(true);
                    }),
            this::visitOf);
    return Map.of("visits", page);
  }

  private Visit visitOf(LogLine click) {
    Visitor visitor = click.visitor();
    String system = visitor.in(Breakdown.SYSTEM);
    String browser = visitor.in(Breakdown.BROWSER);
    String agent =
        "Mozilla/5.0 (%s) %s/0"
            .formatted(SIGNS.getOrDefault(system, system), SIGNS.getOrDefault(browser, browser));
    String destination = visitor.in(Breakdown.DESTINATION);
    String country = visitor.in(Breakdown.COUNTRY);
    String referrer = visitor.in(Breakdown.REFERRER);
    return new Visit(
        referrer.matches("direct|other|hidden") ? null : "https://" + referrer,
        ShortUrl.inSeconds(click.time()),
        agent,
        visitor.bot(),
        addresses.baseUrlOf(click.domain().isEmpty() ? LinkKeys.DEFAULT_DOMAIN : click.domain())
            + "/"
            + click.code(),
        destination.contains(":") ? destination : null,
        country.length() == 2
            ? new Location(
                country,
                Locale.of("", country).getDisplayCountry(Locale.ENGLISH),
                "",
                "",
                0,
                0,
                "",
                false)
            : null);
  }
}
