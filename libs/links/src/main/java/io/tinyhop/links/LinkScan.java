package io.tinyhop.links;

import com.mongodb.client.model.Filters;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A search that checks every link in turn, in ever wider windows. */
public final class LinkScan implements LinkSearch {
  private static final int FIRST_WINDOW = 500;
  private static final int WIDEST_WINDOW = 32_000;

  private final Links links;
  private final LinkQuery query;
  private Links.Position position;
  private int window = FIRST_WINDOW;

  public LinkScan(Links links, LinkQuery query, Optional<Links.Position> after) {
    this.links = links;
    this.query = query;
    this.position = after.orElse(Links.Position.START);
  }

  @Override
  public Links.Position position() {
    return position;
  }

  @Override
  public List<Link> next(int limit) {
    IndexRun run = IndexRun.around(query);
    Instant newest = position.createdAt();
    Instant oldest = links.timeAt(run.between(Instant.EPOCH, newest), window).orElse(Instant.EPOCH);
    List<Link> found =
        links.matching(
            run.between(oldest, newest), Filters.and(query.filter(), position.older()), limit);
    if (found.size() == limit) {
      position = Links.Position.of(found.getLast());
    } else {
      position = Links.Position.olderThan(oldest);
      window = Math.min(window * 4, WIDEST_WINDOW);
    }
    return found;
  }
}
