package io.tinyhop.counter.counting;

import io.tinyhop.clicks.Click;
import io.tinyhop.clicks.ClickBatch;
import io.tinyhop.counter.visitors.Visitors;
import io.tinyhop.counts.ClickCount;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.bson.types.ObjectId;

/** The sums of some clicks, link by link. */
final class Tally {
  private final Visitors visitors;
  private final Map<ObjectId, Sum> sums = new HashMap<>();
  private long clicks;

  private static final class Sum {
    long people;
    long bots;
  }

  Tally(Visitors visitors) {
    this.visitors = visitors;
  }

  void add(ClickBatch batch) {
    for (Click click : batch.clicks()) {
      Sum sum = sums.computeIfAbsent(click.link(), _ -> new Sum());
      if (visitors.isBot(click)) {
        sum.bots++;
      } else {
        sum.people++;
      }
    }
    clicks += batch.clicks().size();
  }

  int links() {
    return sums.size();
  }

  long clicks() {
    return clicks;
  }

  SortedMap<ObjectId, ClickCount> counts() {
    SortedMap<ObjectId, ClickCount> counts = new TreeMap<>();
    sums.forEach((link, sum) -> counts.put(link, new ClickCount(sum.people, sum.bots)));
    return counts;
  }
}
