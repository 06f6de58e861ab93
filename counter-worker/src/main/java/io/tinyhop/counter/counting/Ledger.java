package io.tinyhop.counter.counting;

import com.mongodb.MongoException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.tinyhop.clicklog.LogWriter;
import io.tinyhop.counter.visitors.Visitors;
import io.tinyhop.counts.stats.Statistics;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.bson.types.ObjectId;
import org.jboss.logging.Logger;

/** Commits a window's sums and its batches' ids in one transaction, so each click counts once. */
@Singleton
public class Ledger {
  private static final Logger LOG = Logger.getLogger(Ledger.class);

  /** MongoDB ends a transaction at 60 seconds. */
  private static final Duration DEADLINE = Duration.ofSeconds(50);

  private final Transactions transactions;
  private final CountedBatches countedBatches;
  private final Statistics statistics;
  private final LogWriter log;
  private final Visitors visitors;
  private final Counter counted;

  Ledger(
      Transactions transactions,
      CountedBatches countedBatches,
      Statistics statistics,
      LogWriter log,
      Visitors visitors,
      MeterRegistry metrics) {
    this.transactions = transactions;
    this.countedBatches = countedBatches;
    this.statistics = statistics;
    this.log = log;
    this.visitors = visitors;
    this.counted = metrics.counter("tinyhop.clicks.counted");
  }

  public Window newWindow(int queue) {
    return new Window(visitors, queue);
  }

  /** Returns once all of the window is counted, however long MongoDB is away. */
  public void commit(Window window) throws InterruptedException {
    Deque<List<ObjectId>> parts = new ArrayDeque<>(List.of(List.copyOf(window.ids())));
    while (!parts.isEmpty()) {
      List<ObjectId> part = parts.pop();
      try {
        counted.increment((double) commit(window, Set.copyOf(part)));
      } catch (MongoException e) {
        LOG.warnf("Keeping %d batches to count them later: %s", part.size(), e);
        // In halves, in case it was the size that MongoDB could not take.
        int half = part.size() / 2;
        parts.push(part.subList(half, part.size()));
        if (half > 0) {
          parts.push(part.subList(0, half));
        }
        Thread.sleep(Duration.ofSeconds(1));
      }
    }
  }

  private long commit(Window window, Set<ObjectId> ids) {
    return transactions.run(
        DEADLINE,
        transaction -> {
          Tally tally = window.tallyOf(countedBatches.recordNew(transaction, ids));
          tally.addTo(statistics, transaction);
          log.write(transaction, tally.byAccount());
          return tally.clicks();
        });
  }
}
