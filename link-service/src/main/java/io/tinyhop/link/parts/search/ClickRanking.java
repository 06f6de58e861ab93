package io.tinyhop.link.parts.search;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tinyhop.links.LinkLists;
import io.tinyhop.links.LinkOrder;
import io.tinyhop.links.LinkOrder.Place;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.Links;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.Counters;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bson.types.ObjectId;

/**
 * Orders links by their clicks. That reads every link's counter, so a long ranking is kept for its
 * next pages.
 */
@Singleton
class ClickRanking {
  private static final int WINDOW = 20_000;
  private static final int GROUP = 10_000;

  /** A shorter ranking is quickly made, and so is always fresh. */
  private static final int FEWEST_KEPT = 2000;

  private static final Comparator<Place> FEWEST_FIRST =
      Comparator.<Place>comparingLong(place -> requireNonNull(place.number()))
          .thenComparing(Place::id);

  private record Asked(LinkQuery timeless, LinkOrder order, boolean fromTheTop) {}

  /** The places that follow one, or the first. */
  private record Window(Optional<Place> start, List<Place> places) {}

  private final Cache<Asked, Window> kept =
      Caffeine.newBuilder()
          .expireAfterWrite(Duration.ofSeconds(55))
          .maximumWeight(4L * WINDOW)
          .<Asked, Window>weigher((_, window) -> window.places().size())
          .build();

  private final Links links;
  private final Counters counters;

  ClickRanking(Links links, Counters counters) {
    this.links = links;
    this.counters = counters;
  }

  List<Place> next(LinkQuery query, LinkOrder order, Optional<Place> after, int limit) {
    Comparator<Place> comparator = order.descending() ? FEWEST_FIRST.reversed() : FEWEST_FIRST;
    for (boolean fromTheTop : List.of(true, false)) {
      Window window = kept.getIfPresent(new Asked(query.timeless(), order, fromTheTop));
      if (window != null
          && window
              .start()
              .map(start -> after.filter(last -> comparator.compare(last, start) >= 0).isPresent())
              .orElse(true)) {
        int from =
            after
                .map(
                    last ->
                        Math.abs(Collections.binarySearch(window.places(), last, comparator) + 1))
                .orElse(0);
        int length = window.places().size();
        if (from + limit <= length || length < WINDOW) {
          return window.places().subList(from, Math.min(from + limit, length));
        }
      }
    }
    List<Place> places = rank(query, comparator, after);
    if (places.size() >= FEWEST_KEPT) {
      kept.put(new Asked(query.timeless(), order, after.isEmpty()), new Window(after, places));
    }
    return places.subList(0, Math.min(limit, places.size()));
  }

  /** Whether a ranking from the top reaches so far. */
  static boolean covers(long places) {
    return places <= WINDOW;
  }

  private List<Place> rank(LinkQuery query, Comparator<Place> comparator, Optional<Place> after) {
    List<Place> best = new ArrayList<>();
    LinkLists lists = links.lists();
    lists.forEachMatching(
        query,
        GROUP,
        group -> {
          Map<ObjectId, ClickCount> counts =
              counters.of(group.stream().map(Links.Entry::id).toList());
          group.stream()
              .map(
                  link ->
                      new Place(
                          link.key(),
                          link.id(),
                          null,
                          counts.getOrDefault(link.id(), ClickCount.NONE).clicks()))
              .filter(place -> after.isEmpty() || comparator.compare(place, after.get()) > 0)
              .forEach(best::add);
          best.sort(comparator);
          best.subList(Math.min(WINDOW, best.size()), best.size()).clear();
        });
    return best;
  }
}
