package io.tinyhop.link.parts.search.index;

import io.tinyhop.links.Links;
import java.util.List;
import org.bson.types.ObjectId;

/** Decides which stretch of an account's links becomes a segment next. */
final class SegmentWriter {
  private final Links links;
  private final Segments segments;
  private final int fewestRows;
  private final int mostRows;

  SegmentWriter(Links links, Segments segments, int fewestRows, int mostRows) {
    this.links = links;
    this.segments = segments;
    this.fewestRows = fewestRows;
    this.mostRows = mostRows;
  }

  /**
   * Indexes links stamped up to a limit, if enough wait, and returns whether they did. Small
   * segments are merged once they fill a large one, so each link is read twice.
   */
  boolean extend(ObjectId owner, ObjectId settled) {
    List<Segment> chain = segments.chainOf(owner);
    ObjectId end = Segment.endOf(chain);
    int waiting = links.stamped().count(owner, end, settled, mostRows);
    if (waiting < fewestRows) {
      return false;
    }
    List<Segment> small = chain.reversed().stream().takeWhile(segment -> !segment.full()).toList();
    boolean merges =
        !small.isEmpty() && waiting + small.stream().mapToInt(Segment::rows).sum() >= mostRows;
    build(owner, merges ? small.getLast().after() : end, settled, false);
    return true;
  }

  /** Builds it again, without the words of links that were changed or purged since. */
  void renew(Segment old) {
    if (segments.chainOf(old.owner()).contains(old)) {
      build(old.owner(), old.after(), old.through(), old.full());
    } else {
      segments.remove(old);
    }
  }

  private void build(ObjectId owner, ObjectId after, ObjectId through, boolean neverMerge) {
    SegmentBuilder builder = new SegmentBuilder(owner, after, mostRows);
    links.stamped().read(owner, after, through, builder::add);
    builder.putInto(segments, through, neverMerge);
  }
}
