package io.tinyhop.link.parts.search;

import io.tinyhop.link.parts.search.index.SearchIndex;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkScan;
import io.tinyhop.links.LinkSearch;
import io.tinyhop.links.Links;
import io.tinyhop.links.Position;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Turns a search into a page of links, newest first. */
@Singleton
public class LinkFinder {
  /** A page of links, and where the search goes on unless it is the last. */
  public record Found(List<Link> links, Optional<Position> next) {}

  private static final int SIFTED_STEP = 1000;

  private final Links links;
  private final SearchIndex index;
  private final Matching matching;

  LinkFinder(Links links, SearchIndex index, Matching matching) {
    this.links = links;
    this.index = index;
    this.matching = matching;
  }

  public Found find(SearchRequest asked, Scope scope) {
    int size = asked.size();
    var search = new Search(matching.criteriaOf(asked.filter(), scope), asked.after());
    var limits = new PageLimits(links.lists());
    List<Link> found = new ArrayList<>();
    while (found.size() <= size && !search.isDone()) {
      if (limits.areReachedBy(found)) {
        return new Found(found, Optional.of(search.position()));
      }
      found.addAll(search.next(size + 1 - found.size()));
    }
    return found.size() <= size
        ? new Found(found, Optional.empty())
        : new Found(found.subList(0, size), Optional.of(Position.of(found.get(size - 1))));
  }

  /** Every match, newest first, a read at a time. A group may be empty. */
  public Stream<List<Link>> all(SearchFilter filter, Scope scope, int groupSize) {
    var search = new Search(matching.criteriaOf(filter, scope), Optional.empty());
    return Stream.iterate(search, more -> !more.isDone(), UnaryOperator.identity())
        .map(more -> more.next(groupSize));
  }

  /** Visits the key and the id of every match, whether or not it is used up. */
  public void forEachEntry(SearchFilter filter, Scope scope, Consumer<List<Links.Entry>> visitor) {
    index.forEachMatching(matching.criteriaOf(filter, scope).query(), visitor);
  }

  /** It starts among the newest links: what is common is found there, with no look at the index. */
  private final class Search implements LinkSearch {
    private final Matching.Criteria criteria;
    private LinkSearch source;
    private int steps;

    Search(Matching.Criteria criteria, Optional<Position> after) {
      this.criteria = criteria;
      this.source = new LinkScan(links, criteria.query(), after);
    }

    @Override
    public Position position() {
      return source.position();
    }

    /** Where links have to be sifted by their spent visits, it may give more than the limit. */
    @Override
    public List<Link> next(int limit) {
      if (steps == 1) {
        source = index.search(criteria.query(), source.position()).orElse(source);
      }
      List<Link> read =
          source.next(
              criteria.usedUp() == null ? limit : Math.max(limit, steps == 0 ? 100 : SIFTED_STEP));
      steps++;
      return matching.sift(criteria, read);
    }
  }
}
