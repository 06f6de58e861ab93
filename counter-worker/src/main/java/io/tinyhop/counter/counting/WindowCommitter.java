package io.tinyhop.counter.counting;

import com.mongodb.MongoException;
import com.mongodb.client.ClientSession;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.faulttolerance.api.RetryWhen;
import io.tinyhop.clicklog.Erasures;
import io.tinyhop.clicklog.LogWriter;
import io.tinyhop.counter.counting.CountedBatches.Unfinished;
import io.tinyhop.counter.visitors.Visitors;
import io.tinyhop.service.background.OnceAMinute;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.types.ObjectId;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.jboss.logging.Logger;

/**
 * Commits a window's sums in steps. Each step's transaction also records how far the window's
 * batches have come, so each click counts once.
 */
@Singleton
public class WindowCommitter {
  private static final Logger LOG = Logger.getLogger(WindowCommitter.class);

  /** MongoDB ends a transaction at 60 seconds. */
  private static final Duration DEADLINE = Duration.ofSeconds(50);

  /** Every other write waits while MongoDB commits, which takes it about 10 µs a link. */
  static final int LINKS_A_STEP = 5000;

  /** Work for the committing thread, outside any transaction. */
  public interface BetweenSteps {
    void run() throws InterruptedException;
  }

  private final Transactions transactions;
  private final CountedBatches countedBatches;
  private final Statistics statistics;
  private final LogWriter log;
  private final Visitors visitors;
  private final Counter counted;
  private final OnceAMinute warnings = new OnceAMinute();
  private final ClickEvents events;
  private final Erasures erasures;

  WindowCommitter(
      Transactions transactions,
      CountedBatches countedBatches,
      Statistics statistics,
      LogWriter log,
      Visitors visitors,
      MeterRegistry metrics,
      ClickEvents events,
      Erasures erasures) {
    this.erasures = erasures;
    this.events = events;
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

  /**
   * Counts a window, however long MongoDB is away. Returns the batches that fail even by
   * themselves, which are left as far as they came and can be delivered again.
   */
  public Set<ObjectId> commit(Window window, BetweenSteps between) throws InterruptedException {
    Set<ObjectId> failed = new HashSet<>();
    commitOrHalve(window, List.copyOf(window.ids()), failed, between);
    return failed;
  }

  /** Halving gets past a size that MongoDB cannot take, and finds the batch that is at fault. */
  private void commitOrHalve(
      Window window, List<ObjectId> ids, Set<ObjectId> failed, BetweenSteps between)
      throws InterruptedException {
    try {
      if (ids.size() == 1) {
        commitAlone(window, ids.getFirst());
      } else {
        commitInSteps(window, Set.copyOf(ids), between);
      }
    } catch (RuntimeException e) {
      if (ids.size() <= 1) {
        LOG.errorf(e, "Batch %s cannot be counted", ids);
        failed.addAll(ids);
      } else {
        LOG.warnf("Counting %d batches failed, and is tried in halves: %s", ids.size(), e);
        commitOrHalve(window, ids.subList(0, ids.size() / 2), failed, between);
        commitOrHalve(window, ids.subList(ids.size() / 2, ids.size()), failed, between);
      }
    }
  }

  @Retry(maxRetries = 2, delay = 50, jitter = 0, maxDuration = 0)
  void commitAlone(Window window, ObjectId batch) throws InterruptedException {
    commitOnceMongoDbCan(window, batch);
  }

  @Retry(maxRetries = -1, delay = 1000, maxDuration = 0)
  @RetryWhen(exception = Outage.class)
  void commitOnceMongoDbCan(Window window, ObjectId batch) throws InterruptedException {
    try {
      commitInSteps(window, Set.of(batch), () -> {});
    } catch (MongoException e) {
      if (warnings.isDue()) {
        LOG.warnf("Keeping batches to count them later: %s", e);
      }
      throw e;
    }
  }

  private void commitInSteps(Window window, Set<ObjectId> ids, BetweenSteps between)
      throws InterruptedException {
    while (!step(window, ids)) {
      between.run();
    }
  }

  /** Commits the next links of some of a window's batches. Returns whether none is left. */
  boolean step(Window window, Set<ObjectId> ids) {
    record Step(long clicksFinished, boolean isLast) {}
    Step step =
        transactions.run(
            DEADLINE,
            transaction -> {
              List<Unfinished> groups = countedBatches.unfinishedAmong(transaction, ids);
              if (groups.isEmpty()) {
                return new Step(0, true);
              }
              Tally tally = window.tallyOf(groups.getFirst().ids());
              Erasures.Erased erased =
                  erasures.since(transaction, Instant.ofEpochMilli(window.oldestClickMillis()));
              return advance(transaction, groups.getFirst(), tally, erased)
                  ? new Step(tally.clicks(), groups.size() == 1)
                  : new Step(0, false);
            });
    counted.increment((double) step.clicksFinished());
    return step.isLast();
  }

  /**
   * Returns whether the batches are now wholly counted. The log goes first and the accounts last,
   * so no total shows a click that the log or its link lacks.
   */
  private boolean advance(
      ClientSession transaction, Unfinished batches, Tally tally, Erasures.Erased erased) {
    List<ObjectId> left = tally.linksAfter(batches.through());
    boolean finishes = left.size() <= LINKS_A_STEP;
    List<ObjectId> links = finishes ? left : left.subList(0, LINKS_A_STEP);
    countedBatches.advance(transaction, batches, finishes ? null : links.getLast());
    if (batches.through() == null) {
      events.add(transaction, log.write(transaction, tally.byAccount(erased)));
    }
    tally.addTo(statistics, transaction, links, /* withAccounts= */ finishes, erased);
    return finishes;
  }
}
