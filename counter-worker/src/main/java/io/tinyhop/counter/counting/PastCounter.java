package io.tinyhop.counter.counting;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNullElse;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.batches.Click;
import io.tinyhop.clicklog.Erasures;
import io.tinyhop.clicklog.Visitor;
import io.tinyhop.counter.visitors.Visitors;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.past.PastBatches;
import io.tinyhop.statistics.past.PastVisit;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.stores.Leases;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.bson.types.ObjectId;

/**
 * Counts the visits that imports bring. They enter the statistics alone: no log, no webhook and no
 * visitors.
 */
@Singleton
class PastCounter {
  private static final String JOB = "past-visits";
  private static final Duration LEASE = Duration.ofSeconds(20);
  private static final Duration DEADLINE = Duration.ofSeconds(50);

  /** The last, which live clicks are the least likely to be writing to. */
  private static final int QUEUE = Statistics.MOST_QUEUES - 1;

  private final PastBatches batches;
  private final Visitors visitors;
  private final Statistics statistics;
  private final Transactions transactions;
  private final Leases leases;
  private final Shutdown shutdown;
  private final Erasures erasures;

  PastCounter(
      PastBatches batches,
      Visitors visitors,
      Statistics statistics,
      Transactions transactions,
      Leases leases,
      Shutdown shutdown,
      Erasures erasures) {
    this.erasures = erasures;
    this.batches = batches;
    this.visitors = visitors;
    this.statistics = statistics;
    this.transactions = transactions;
    this.leases = leases;
    this.shutdown = shutdown;
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void countWhatWaits() {
    while (!shutdown.hasBegun() && batches.count() > 0 && leases.hold(JOB, LEASE)) {
      batches.next().ifPresent(this::count);
    }
  }

  private void count(PastBatches.PastBatch batch) {
    var tally = new Tally(visitors, QUEUE);
    Map<ObjectId, ClickCount> counts = new HashMap<>();
    for (PastBatches.OfLink link : batch.links()) {
      for (PastVisit visit : link.visits()) {
        var click =
            new Click(
                visit.timeMillis(),
                link.link(),
                link.address(),
                link.owner(),
                visit.agent(),
                visit.referrer(),
                "",
                visit.country(),
                false);
        Visitor seen = visitors.of(click);
        boolean isBot = requireNonNullElse(visit.bot(), seen.bot() && !visit.agent().isEmpty());
        tally.add(click, new Visitor(isBot, seen.names()));
        counts.merge(link.link(), new ClickCount(isBot ? 0 : 1, isBot ? 1 : 0), ClickCount::plus);
      }
    }
    transactions.write(
        DEADLINE,
        transaction -> {
          if (batches.take(transaction, batch)) {
            statistics.makeRoomFor(transaction, counts);
            tally.addTo(
                statistics,
                transaction,
                tally.linksAfter(null),
                /* withAccounts= */ true,
                // Whoever imports a past after an erasure means to have it.
                erasures.since(transaction, batch.id().getDate().toInstant()));
          }
        });
  }
}
