package io.tinyhop.link.parts.search;

import io.tinyhop.links.Link;
import io.tinyhop.links.LinkLists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** When a page is sent as it is, with a cursor from which the search goes on. */
final class PageLimits {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final long MOST_BYTES = 3 << 20;

  private final Instant deadline = Instant.now().plus(PATIENCE);
  private final LinkLists lists;
  private int weighed;
  private long bytes;

  PageLimits(LinkLists lists) {
    this.lists = lists;
  }

  /** For the page as it grows. */
  boolean areReachedBy(List<Link> found) {
    bytes += lists.bytesOf(found.subList(weighed, found.size()));
    weighed = found.size();
    return bytes >= MOST_BYTES || Instant.now().isAfter(deadline);
  }
}
