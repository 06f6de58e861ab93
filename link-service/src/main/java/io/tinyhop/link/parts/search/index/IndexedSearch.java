package io.tinyhop.link.parts.search.index;

import static java.util.Objects.requireNonNull;

import io.tinyhop.links.Link;
import io.tinyhop.links.LinkBatch;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.LinkSearch;
import io.tinyhop.links.Links;
import io.tinyhop.links.Position;
import io.tinyhop.links.SearchWords;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A search through an account's segments and the links written since. What they name is only a
 * candidate: each is checked against its document, so an old segment never gives a wrong result.
 */
final class IndexedSearch implements LinkSearch {
  /** More words would cost more reading than they save checks. */
  private static final int MOST_TERMS = 8;

  private static final int PAGES_A_STEP = 128;

  /** A page of rows on which some are candidates. */
  private record Lead(String page, Position newest, BitSet rows) {}

  private final Links links;
  private final Segments segments;
  private final IndexPages pages;
  private final LinkQuery query;
  private final Queue<Lead> leads =
      new PriorityQueue<>(Comparator.comparing(Lead::newest, Position.ORDER));
  private final TreeSet<Links.Entry> candidates =
      new TreeSet<>(Comparator.comparing(Links.Entry::position, Position.ORDER));
  private List<Segment> chain;
  private Position position;
  private boolean isOpen;

  IndexedSearch(
      Links links,
      Segments segments,
      IndexPages pages,
      LinkQuery query,
      Position after,
      List<Segment> chain) {
    this.links = links;
    this.segments = segments;
    this.pages = pages;
    this.query = query;
    this.position = after;
    this.chain = chain;
  }

  @Override
  public Position position() {
    return position;
  }

  @Override
  public List<Link> next(int limit) {
    if (!prepare(limit)) {
      return List.of();
    }
    List<Links.Entry> due = due(limit);
    LinkBatch batch = links.lists().matchingAmong(due, query);
    if (batch.cutAt().isPresent()) {
      position = batch.cutAt().get();
      candidates.removeIf(candidate -> !position.precedes(candidate.position()));
    } else {
      pass(due);
    }
    return batch.links();
  }

  /** As {@link #next}, in any order, and without the links' contents. */
  List<Links.Entry> nextEntries(int limit) {
    if (!prepare(limit)) {
      return List.of();
    }
    List<Links.Entry> due = due(limit);
    pass(due);
    return links.lists().entriesAmong(due, query);
  }

  /**
   * Returns false when a segment was replaced meanwhile. The next step starts from the new ones.
   */
  private boolean prepare(int limit) {
    isOpen = (isOpen || open()) && followLeads(limit);
    if (!isOpen) {
      chain = segments.chainOf(requireNonNull(query.owner()));
    }
    return isOpen;
  }

  private List<Links.Entry> due(int limit) {
    return candidates.stream().takeWhile(this::isCertainlyNext).limit(limit).toList();
  }

  private void pass(List<Links.Entry> due) {
    due.forEach(candidates::remove);
    if (candidates.isEmpty() && leads.isEmpty()) {
      position = Position.END;
    } else if (!due.isEmpty()) {
      position = due.getLast().position();
    }
  }

  private boolean open() {
    leads.clear();
    candidates.addAll(links.stamped().matchingAfter(Segment.endOf(chain), query, position));
    List<BitSet> matches = chain.stream().map(IndexedSearch::allRowsOf).toList();
    for (SearchWords.Term term : query.indexedTerms().stream().limit(MOST_TERMS).toList()) {
      if (!narrow(matches, term)) {
        return false;
      }
    }
    IntStream.range(0, chain.size()).forEach(i -> addLeads(chain.get(i), matches.get(i)));
    return true;
  }

  private static BitSet allRowsOf(Segment segment) {
    BitSet rows = new BitSet();
    rows.set(0, segment.rows());
    return rows;
  }

  private boolean narrow(List<BitSet> matches, SearchWords.Term term) {
    List<BitSet> having = Stream.generate(BitSet::new).limit(chain.size()).toList();
    Map<String, BitSet> wanted = new HashMap<>();
    for (int i = 0; i < chain.size(); i++) {
      if (!matches.get(i).isEmpty()) {
        for (SearchWords.Range range : term.anyOf()) {
          for (String page : chain.get(i).wordPagesFor(range)) {
            wanted.put(page, having.get(i));
          }
        }
      }
    }
    boolean whole =
        pages.read(
            wanted,
            (rows, page) ->
                term.anyOf().forEach(range -> WordPage.collect(page.duplicate(), range, rows)));
    IntStream.range(0, chain.size()).forEach(i -> matches.get(i).and(having.get(i)));
    return whole;
  }

  private void addLeads(Segment segment, BitSet matches) {
    for (int page = 0; page < segment.newestRows().size(); page++) {
      BitSet rows = matches.get(page * RowPage.ROWS, (page + 1) * RowPage.ROWS);
      if (!rows.isEmpty() && !segment.isWhollyBefore(page, position)) {
        leads.add(new Lead(Segment.rowPageKey(segment.build(), page), segment.startOf(page), rows));
      }
    }
  }

  /** Reads the newest pages of rows, unless enough candidates are known to come before them. */
  private boolean followLeads(int limit) {
    if (leads.isEmpty()
        || candidates.stream()
            .takeWhile(this::isCertainlyNext)
            .skip(limit - 1L)
            .findAny()
            .isPresent()) {
      return true;
    }
    Map<String, BitSet> wanted = new HashMap<>();
    for (int rows = 0;
        !leads.isEmpty() && wanted.size() < PAGES_A_STEP && rows < 8 * limit + RowPage.ROWS; ) {
      Lead lead = leads.remove();
      wanted.put(lead.page(), lead.rows());
      rows += lead.rows().cardinality();
    }
    return pages.read(wanted, (rows, page) -> RowPage.visit(page, rows, this::consider));
  }

  private void consider(Links.Entry candidate) {
    if (position.precedes(candidate.position())) {
      candidates.add(candidate);
    }
  }

  private boolean isCertainlyNext(Links.Entry candidate) {
    return leads.isEmpty() || candidate.position().precedes(leads.element().newest());
  }
}
