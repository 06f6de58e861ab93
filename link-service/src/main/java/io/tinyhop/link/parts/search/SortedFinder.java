package io.tinyhop.link.parts.search;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkOrder;
import io.tinyhop.links.LinkOrder.Place;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.Links;
import io.tinyhop.statistics.Counters;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.types.ObjectId;

/** Turns a search into a page of an owner's links, in another order than newest first. */
@Singleton
public class SortedFinder {
  /** A page of links, and where the search goes on unless it is the last. */
  public record Found(List<Link> links, Optional<Place> next) {}

  /**
   * A page of links, and how many there are in all. A numbered page cannot end early, so its groups
   * are read as they are reached, and must not be gathered.
   */
  public record Numbered(Stream<List<Link>> groups, long total) {}

  private static final int GROUP = 250;
  private static final int SIFTED_STEP = 5000;

  private final Links links;
  private final Matching matching;
  private final ClickRanking ranking;
  private final Counters counters;

  SortedFinder(Links links, Matching matching, ClickRanking ranking, Counters counters) {
    this.links = links;
    this.matching = matching;
    this.ranking = ranking;
    this.counters = counters;
  }

  public Found find(
      SearchFilter filter, ObjectId owner, LinkOrder order, Optional<Place> after, int size) {
    Matching.Criteria criteria = matching.criteriaOf(filter, Scope.of(owner));
    int step = criteria.usedUp() == null ? size + 1 : SIFTED_STEP;
    var limits = new PageLimits(links.lists());
    List<Link> found = new ArrayList<>();
    Optional<Place> reached = after;
    while (true) {
      List<Place> places =
          order.by().countsClicks()
              ? ranking.next(criteria.query(), order, reached, step)
              : links.sorted().places(criteria.query(), order, reached, step);
      for (List<Place> group : Lists.partition(places, GROUP)) {
        Map<ObjectId, Place> byId = Maps.uniqueIndex(group, Place::id);
        // A ranking can be a minute old, so each link is checked again.
        for (var reads = links.lists().at(group, criteria.query()).iterator(); reads.hasNext(); ) {
          List<Link> matches = matching.sift(criteria, reads.next());
          for (Link link : matches) {
            if (found.size() == size) {
              return new Found(found, reached);
            }
            found.add(link);
            reached = Optional.ofNullable(byId.get(link.id()));
          }
          if (!matches.isEmpty() && limits.areReachedBy(found)) {
            return new Found(found, reached);
          }
        }
        reached = Optional.of(group.getLast());
        if (limits.areReachedBy(found)) {
          return new Found(found, reached);
        }
      }
      if (places.size() < step) {
        return new Found(found, Optional.empty());
      }
    }
  }

  /** For the APIs that number their pages. It ignores whether links are used up. */
  public Numbered findNumbered(
      SearchFilter filter, ObjectId owner, LinkOrder order, long skip, int size) {
    LinkQuery query = matching.criteriaOf(filter, Scope.of(owner)).query();
    long total = links.lists().count(query);
    return new Numbered(
        skip < total
            ? links.lists().at(placesPast(query, order, skip, size), query)
            : Stream.empty(),
        total);
  }

  private List<Place> placesPast(LinkQuery query, LinkOrder order, long skip, int size) {
    return order.by().countsClicks() && ClickRanking.covers(skip + size)
        ? ranking.next(query, order, Optional.empty(), (int) skip + size).stream()
            .skip(skip)
            .toList()
        : links.sorted().placesPast(query, order, counters::joinBy, skip, size);
  }
}
