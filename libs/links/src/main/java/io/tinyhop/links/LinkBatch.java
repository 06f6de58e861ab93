package io.tinyhop.links;

import java.util.List;
import java.util.Optional;

/**
 * Links from one read.
 *
 * @param cutAt how far it came, if it stopped for their weight and left some unread
 */
public record LinkBatch(List<Link> links, Optional<Position> cutAt) {
  /**
   * How many to ask for after a read that gave some. MongoDB weighs every link that is asked for,
   * also where few of them fit.
   */
  public static int worthAsking(int lastCount, int wanted) {
    return Math.min(wanted, 4 * lastCount + 16);
  }
}
