package io.tinyhop.link.parts.moderation;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.link.parts.moderation.BlockedHosts.BlockedHost;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Sites;
import io.tinyhop.links.rules.Rule;
import io.tinyhop.links.rules.Share;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.stores.Coalescer;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Refuses destinations on blocked hosts. Concurrent requests share one read. */
@Singleton
public class HostRule {
  private final BlockedHosts hosts;
  private final RecentHostList recent;
  private final Coalescer<List<String>, Boolean> lookups =
      Coalescer.pausingBetweenTrips("blocked-host-lookups", 4096, this::areBlocked);

  HostRule(BlockedHosts hosts, RecentHostList recent) {
    this.recent = recent;
    this.hosts = hosts;
  }

  /**
   * Throws for the first of a link's destinations that is on a blocked host, and names its place.
   */
  public void check(LinkTerms terms) {
    if (!isBlocked(Sites.of(terms))) {
      return;
    }
    throw refusalAt(
        destinationsOf(terms).entrySet().stream()
            .filter(place -> isBlocked(Sites.ofUrl(place.getValue())))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse("url"));
  }

  /** By their places in a request. */
  static Map<String, String> destinationsOf(LinkTerms terms) {
    Map<String, String> places = new LinkedHashMap<>(Map.of("url", terms.url()));
    List<Rule> rules = requireNonNullElse(terms.rules(), List.of());
    List<Share> split = requireNonNullElse(terms.split(), List.of());
    IntStream.range(0, rules.size())
        .forEach(i -> places.put("rules[" + i + "].url", rules.get(i).target().url()));
    IntStream.range(0, split.size())
        .forEach(i -> places.put("split[" + i + "].url", split.get(i).target().url()));
    Optional.ofNullable(terms.fallback())
        .ifPresent(fallback -> places.put("fallbackUrl", fallback.url()));
    return places;
  }

  private boolean isBlocked(List<String> sites) {
    return !sites.isEmpty() && !recent.clears(sites) && lookups.submit(sites).join();
  }

  public static Problem refusal() {
    return refusalAt("url");
  }

  private static Problem refusalAt(String place) {
    return Problem.invalid(place, "leads to a host that an operator has blocked");
  }

  public List<String> blockedAmong(List<String> sites) {
    return hosts.among(sites).stream().map(BlockedHost::host).sorted().toList();
  }

  /** For the sites of each of some links. */
  public List<Boolean> areBlocked(List<List<String>> destinations) {
    Set<String> blocked =
        Set.copyOf(blockedAmong(destinations.stream().flatMap(List::stream).distinct().toList()));
    return destinations.stream().map(sites -> sites.stream().anyMatch(blocked::contains)).toList();
  }
}
