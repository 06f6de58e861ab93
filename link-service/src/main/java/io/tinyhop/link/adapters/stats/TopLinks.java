package io.tinyhop.link.adapters.stats;

import static java.util.Objects.requireNonNull;

import io.tinyhop.api.TimeRange;
import io.tinyhop.link.core.LinkLookups;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Links;
import io.tinyhop.statistics.series.Reading;
import io.tinyhop.statistics.series.Slice;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Ranks links by their clicks in a range. */
@Singleton
class TopLinks {
  private static final int TOP_LINKS = 10;
  private static final int COMPARED_LINKS = 100;

  private record Leader(
      ObjectId id, String code, String host, String shortUrl, @Nullable String title) {}

  private final Readings readings;
  private final LinkLookups lookups;
  private final LinkAddresses addresses;

  TopLinks(Readings readings, LinkLookups lookups, LinkAddresses addresses) {
    this.readings = readings;
    this.lookups = lookups;
    this.addresses = addresses;
  }

  /** The leaders of some links, less those that may not be shown. */
  List<StatsView.TopLink> among(List<Links.Entry> links, Predicate<Link> mayShow, Reading reading) {
    Map<ObjectId, Long> clicks = reading.clicksBySubject();
    List<String> leaders =
        links.stream()
            .sorted(
                Comparator.comparingLong((Links.Entry link) -> -clicks.getOrDefault(link.id(), 0L))
                    .thenComparing(Links.Entry::key))
            .limit(COMPARED_LINKS)
            .map(Links.Entry::key)
            .toList();
    Map<String, StatsView.TopLink> shown = new HashMap<>();
    lookups.forEachNamed(
        leaders,
        (key, link) -> {
          if (mayShow.test(link)) {
            shown.put(
                key,
                new StatsView.TopLink(
                    link.code(),
                    link.code(),
                    addresses.hostOf(link),
                    addresses.shortUrl(link),
                    link.labels().title(),
                    clicks.getOrDefault(link.id(), 0L)));
          }
        });
    return leaders.stream().flatMap(key -> Stream.ofNullable(shown.get(key))).toList();
  }

  /**
   * The account's counters only name the leaders: an address's figure there can include an earlier
   * link's clicks, or the remainder that goes by the same name. So each link's own figure is read,
   * until no address that is left claims enough for a place.
   */
  List<StatsView.TopLink> ofAccount(ObjectId account, Slice total, TimeRange range) {
    Map<String, Long> clicksByKey =
        total.topLinks().stream()
            .collect(
                Collectors.toMap(
                    address -> keyOf(address.getKey()), Map.Entry::getValue, Long::sum));
    // A link can hold tens of kilobytes of text, so only what is shown of each is kept.
    Map<String, Leader> found = new HashMap<>();
    Map<String, Long> claims = new HashMap<>();
    lookups.forEachNamed(
        clicksByKey.keySet(),
        (key, link) -> {
          if (!link.deleted() && link.owner().equals(account)) {
            // A link that was renamed has clicks under each of its codes.
            claims.merge(
                LinkKeys.addressOf(link.key()), requireNonNull(clicksByKey.get(key)), Long::sum);
            found.put(
                LinkKeys.addressOf(link.key()),
                new Leader(
                    link.id(),
                    link.code(),
                    addresses.hostOf(link),
                    addresses.shortUrl(link),
                    link.labels().title()));
          }
        });
    NavigableMap<Map.Entry<String, Long>, StatsView.TopLink> top =
        new TreeMap<>(Slice.LARGEST_FIRST);
    for (Map.Entry<String, Long> claim :
        claims.entrySet().stream().sorted(Slice.LARGEST_FIRST).toList()) {
      if (top.headMap(claim).size() >= TOP_LINKS) {
        break;
      }
      StatsView.TopLink view = topLinkOf(requireNonNull(found.get(claim.getKey())), range);
      top.put(Map.entry(claim.getKey(), view.clicks()), view);
    }
    return top.values().stream().filter(link -> link.clicks() > 0).limit(TOP_LINKS).toList();
  }

  private String keyOf(String address) {
    String key = LinkKeys.ofAddress(address);
    return addresses.keyOn(LinkKeys.domainOf(key), LinkKeys.codeOf(key));
  }

  private StatsView.TopLink topLinkOf(Leader link, TimeRange range) {
    return new StatsView.TopLink(
        link.code(),
        link.code(),
        link.host(),
        link.shortUrl(),
        link.title(),
        readings.of(List.of(link.id()), range).total().clicks());
  }
}
