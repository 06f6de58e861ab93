package io.tinyhop.statistics.series;

import io.tinyhop.visitors.Breakdown;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The clicks of some period. People's clicks are also counted by name in each facet: the
 * breakdowns, and an account's links.
 */
public final class Slice {
  /** Takes the clicks of the names that there is no room for, so that a facet still adds up. */
  public static final String OTHER = "other";

  static final int MOST_NAMES = 100;
  public static final Comparator<Map.Entry<String, Long>> LARGEST_FIRST =
      (one, other) ->
          one.getValue().equals(other.getValue())
              ? one.getKey().compareTo(other.getKey())
              : Long.compare(other.getValue(), one.getValue());

  private static final String LINKS = "link";

  /** By the facets' stored names. */
  private final Map<String, NameCounts> names = new HashMap<>();

  private long clicks;
  private long botClicks;

  public void count(long morePeople, long moreBots) {
    clicks += morePeople;
    botClicks += moreBots;
  }

  public void count(Breakdown breakdown, String name, long more) {
    count(breakdown.label(), name, more);
  }

  void count(String facet, String name, long more) {
    countsOf(facet).add(name, more);
  }

  public void countLink(String address, long more) {
    count(LINKS, address, more);
  }

  private NameCounts countsOf(String facet) {
    return names.computeIfAbsent(facet, _ -> new NameCounts());
  }

  public void add(Slice other) {
    count(other.clicks, other.botClicks);
    other.names.forEach((facet, counts) -> countsOf(facet).add(counts));
  }

  /**
   * Each facet with more than {@code above} names keeps its {@code most} largest, and still adds
   * up.
   */
  void trim(int above, int most) {
    names.replaceAll((_, counts) -> counts.size() > above ? counts.largest(most) : counts);
  }

  public long clicks() {
    return clicks;
  }

  public long botClicks() {
    return botClicks;
  }

  /** The stored names of the facets in which something was counted. */
  Set<String> facets() {
    return names.keySet();
  }

  /** The largest names, largest first, and then the rest as {@link #OTHER}. */
  public List<Map.Entry<String, Long>> top(Breakdown breakdown) {
    return top(breakdown.label());
  }

  List<Map.Entry<String, Long>> top(String facet) {
    NameCounts counts = names.get(facet);
    return counts == null ? List.of() : counts.top(MOST_NAMES);
  }

  public List<Map.Entry<String, Long>> topLinks() {
    return top(LINKS);
  }
}
