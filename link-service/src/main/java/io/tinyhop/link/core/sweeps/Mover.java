package io.tinyhop.link.core.sweeps;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.identity.teams.Transfers;
import io.tinyhop.link.core.LinkUpkeep;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.LinkScan;
import io.tinyhop.links.Links;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.stores.Leases;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Moves the links of running transfers, which take turns. A batch commits with its count. */
@Singleton
class Mover {
  private static final String JOB = "transfers";
  private static final int BATCH = 500;
  private static final Duration LEASE = Duration.ofSeconds(10);

  /**
   * Of a full batch. Every redirect-service reads each change several times, and must keep up to
   * serve private links.
   */
  private static final Duration SHORTEST_TURN = Duration.ofMillis(200);

  private final Transfers transfers;
  private final Links links;
  private final LinkUpkeep upkeep;
  private final Leases leases;
  private final Shutdown shutdown;
  private final Clock clock;

  Mover(
      Transfers transfers,
      Links links,
      LinkUpkeep upkeep,
      Leases leases,
      Shutdown shutdown,
      Clock clock) {
    this.transfers = transfers;
    this.links = links;
    this.upkeep = upkeep;
    this.leases = leases;
    this.shutdown = shutdown;
    this.clock = clock;
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void move() throws InterruptedException {
    while (!shutdown.hasBegun()) {
      Optional<Transfers.Transfer> due = transfers.longestWaiting();
      if (due.isEmpty() || !leases.hold(JOB, LEASE)) {
        return;
      }
      long start = System.nanoTime();
      int moved = advance(due.get());
      Thread.sleep(
          SHORTEST_TURN.multipliedBy(moved).dividedBy(BATCH).minusNanos(System.nanoTime() - start));
    }
  }

  /** Returns the size of the batch. */
  private int advance(Transfers.Transfer transfer) {
    List<Link> batch = nextOf(transfer);
    Instant now = clock.instant();
    if (batch.isEmpty()) {
      transfers.end(transfer.id(), now);
      return 0;
    }
    // The count is of the links that their owner sees.
    boolean counts = !batch.getFirst().deleted();
    upkeep.handOver(
        batch,
        transfer.to(),
        (transaction, moved) ->
            transfers.advance(transaction, transfer.id(), counts ? moved : 0, now));
    return batch.size();
  }

  /**
   * What the source still owns: live links, and in the end deleted ones. One that was edited while
   * its batch moved comes up again.
   */
  private List<Link> nextOf(Transfers.Transfer transfer) {
    List<String> keys = transfer.keys();
    if (keys != null) {
      return new LinkScan(
              links,
              new LinkQuery(
                  transfer.from(), keys, null, List.of(), LinkQuery.State.ANY, clock.instant()),
              Optional.empty())
          .nextAny(BATCH);
    }
    List<Link> live = links.lists().newestOf(transfer.from(), Optional.empty(), BATCH);
    return live.isEmpty()
        ? links.lists().deletedOf(transfer.from(), Optional.empty(), BATCH)
        : live;
  }
}
