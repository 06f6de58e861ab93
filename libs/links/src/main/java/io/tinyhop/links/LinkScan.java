package io.tinyhop.links;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A search that checks every link in turn, in ever wider windows. */
public final class LinkScan implements LinkSearch {
  private static final int FIRST_WINDOW = 500;
  private static final int WIDEST_WINDOW = 32_000;

  private final Links links;
  private final LinkQuery query;
  private final IndexRun whole;

  private Position position;
  private int window = FIRST_WINDOW;

  /** How many links the last read gave, if it stopped for their weight. */
  private OptionalInt fitted = OptionalInt.empty();

  public LinkScan(Links links, LinkQuery query, Optional<Position> after) {
    this.links = links;
    this.query = query;
    this.whole = IndexRun.around(query);
    this.position = after.orElse(Position.START);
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
      Optional<Position> edge = links.lists().positionAt(run, window);
      for (IndexRun part : edge.map(run::through).orElse(List.of(run))) {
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
}
