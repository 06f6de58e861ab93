package io.tinyhop.links;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** A search that checks every link in turn, in ever wider windows. */
public final class LinkScan implements LinkSearch {
  private static final int FIRST_WINDOW = 500;
  private static final int WIDEST_WINDOW = 32_000;

  private final Links links;
  private final LinkQuery query;
  private final IndexRun whole;
  private final boolean skipsUsedUp;
  private Position position;
  private int window;

  /** How many links the last read gave, if it stopped for their weight. */
  private OptionalInt fitted = OptionalInt.empty();

  private Map<IndexRun, CompletableFuture<Optional<Position>>> nextEdges = Map.of();

  public LinkScan(Links links, LinkQuery query, Optional<Position> after) {
    this(links, query, IndexRun.around(query), false, after.orElse(Position.START));
  }

  /** For a query of an owner's links. It skips those marked as on the other side of their limit. */
  public static LinkScan byMarks(Links links, LinkQuery query, boolean usedUp, Position after) {
    IndexRun all = IndexRun.around(query);
    return new LinkScan(
        links, query, usedUp ? UsedUpMarks.perhapsUsedUp(all) : all, !usedUp, after);
  }

  private LinkScan(
      Links links, LinkQuery query, IndexRun whole, boolean skipsUsedUp, Position after) {
    this.links = links;
    this.query = query;
    this.whole = whole;
    this.skipsUsedUp = skipsUsedUp;
    this.position = after;
    // Skipping costs little for each link, but several queries for each window.
    this.window = skipsUsedUp ? WIDEST_WINDOW : FIRST_WINDOW;
  }

  @Override
  public Position position() {
    return position;
  }

  @Override
  public List<Link> next(int wanted) {
    int limit = LinkBatch.worthAsking(fitted.orElse(wanted), wanted);
    fitted = OptionalInt.empty();
    List<Link> found = new ArrayList<>();
    Position reached = Position.END;
    for (IndexRun run : whole.after(position)) {
      Optional<Position> edge = edgeOf(run);
      for (IndexRun part : partsOf(run, edge)) {
        LinkBatch batch = links.lists().matching(part, query.filter(), limit - found.size());
        found.addAll(batch.links());
        if (found.size() == limit || batch.cutAt().isPresent()) {
          position = batch.cutAt().orElseGet(() -> Position.of(found.getLast()));
          fitted = batch.cutAt().isPresent() ? OptionalInt.of(found.size()) : fitted;
          return found;
        }
      }
      if (edge.isPresent()) {
        reached = edge.get();
        break;
      }
    }
    position = reached;
    window = Math.min(window * 4, WIDEST_WINDOW);
    return found;
  }

  /** Finding an edge takes as long as counting the marks before it, so the two overlap. */
  private Optional<Position> edgeOf(IndexRun run) {
    CompletableFuture<Optional<Position>> begun = nextEdges.get(run);
    Optional<Position> edge = begun == null ? links.lists().positionAt(run, window) : begun.join();
    if (skipsUsedUp && edge.isPresent()) {
      nextEdges =
          whole.after(edge.get()).stream()
              .collect(Collectors.toMap(next -> next, this::beginEdgeOf));
    }
    return edge;
  }

  private CompletableFuture<Optional<Position>> beginEdgeOf(IndexRun run) {
    return CompletableFuture.supplyAsync(
        () -> links.lists().positionAt(run, WIDEST_WINDOW), Thread::startVirtualThread);
  }

  private List<IndexRun> partsOf(IndexRun run, Optional<Position> edge) {
    List<IndexRun> parts = edge.map(run::through).orElse(List.of(run));
    OptionalLong size = edge.isPresent() ? OptionalLong.of(window + 1L) : OptionalLong.empty();
    return skipsUsedUp ? links.usedUpMarks().perhapsNotUsedUp(parts, size) : parts;
  }
}
