package io.tinyhop.link.core.sweeps;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNull;

import io.quarkus.arc.All;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.clicklog.LogPurge;
import io.tinyhop.identity.DeletedAccounts;
import io.tinyhop.identity.DeletedAccounts.DeletedAccount;
import io.tinyhop.identity.teams.Transfers;
import io.tinyhop.link.core.LinkUpkeep;
import io.tinyhop.link.parts.search.index.Segments;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.links.Position;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.stores.Leases;
import io.tinyhop.stores.PerLinkStore;
import io.tinyhop.stores.PerOwnerStore;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.types.ObjectId;

/**
 * Erases deleted accounts' links, and removes what was kept for them, a batch at a time. Creates
 * and clicks may still be on their way, so the pass over an account is repeated at doubling
 * intervals.
 */
@Singleton
class DeletedAccountSweep {
  private static final String JOB = "departures";
  private static final int BATCH = 200;
  private static final Duration LEASE = Duration.ofSeconds(10);
  private static final Duration BATCH_PAUSE = Duration.ofMillis(50);
  private static final Duration FIRST_INTERVAL = Duration.ofSeconds(2);

  /** Clicks that arrive later than this go when their link is purged. */
  private static final Duration WATCH_FOR = Duration.ofDays(1);

  private final Shutdown shutdown;
  private final DeletedAccounts deletedAccounts;
  private final Links links;
  private final LinkUpkeep upkeep;
  private final Transfers transfers;
  private final List<PerLinkStore> perLinkStores;
  private final LogPurge log;
  private final Segments searchIndex;
  private final Leases leases;
  private final List<PerOwnerStore> perOwnerStores;

  DeletedAccountSweep(
      DeletedAccounts deletedAccounts,
      Links links,
      LinkUpkeep upkeep,
      Transfers transfers,
      @All List<PerLinkStore> perLinkStores,
      LogPurge log,
      Segments searchIndex,
      Leases leases,
      Shutdown shutdown,
      @All List<PerOwnerStore> perOwnerStores) {
    this.perOwnerStores = perOwnerStores;
    this.shutdown = shutdown;
    this.searchIndex = searchIndex;
    this.log = log;
    this.deletedAccounts = deletedAccounts;
    this.links = links;
    this.upkeep = upkeep;
    this.transfers = transfers;
    this.perLinkStores = perLinkStores;
    this.leases = leases;
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void sweep() throws InterruptedException {
    while (!shutdown.hasBegun()) {
      Optional<DeletedAccount> due = deletedAccounts.longestDue(Instant.now());
      if (due.isEmpty() || !leases.hold(JOB, LEASE)) {
        return;
      }
      Thread.sleep(BATCH_PAUSE.multipliedBy(advance(due.get())).dividedBy(BATCH));
    }
  }

  /**
   * Live links go first. Each batch sends its account to the back, so a large one delays none.
   * Returns the size of the batch.
   */
  private int advance(DeletedAccount gone) {
    Instant now = Instant.now();
    perOwnerStores.forEach(store -> store.removeAllOf(gone.account()));
    if (transfers.anyRunningFrom(gone.account())) {
      deletedAccounts.update(gone.restartingAt(now.plus(FIRST_INTERVAL)));
      return 0;
    }
    List<Link> live = links.lists().newestOf(gone.account(), Optional.empty(), BATCH);
    if (!live.isEmpty()) {
      upkeep.erase(live);
      deletedAccounts.update(gone.restartingAt(now));
      return live.size();
    }
    List<Link> deleted = links.lists().deletedOf(gone.account(), positionOf(gone), BATCH);
    clear(deleted);
    if (deleted.isEmpty()) {
      log.abandon(gone.account());
      searchIndex.removeAllOf(gone.account());
      List<ObjectId> subjects = Statistics.subjectsOf(gone.account());
      perLinkStores.forEach(store -> store.removeOf(subjects));
    }
    Duration age = Duration.between(gone.leftAt(), now);
    if (!deleted.isEmpty()) {
      deletedAccounts.update(
          gone.continuingAfter(deleted.getLast().createdAt(), deleted.getLast().id()));
    } else if (age.compareTo(WATCH_FOR) < 0) {
      deletedAccounts.update(
          gone.restartingAt(now.plus(age.compareTo(FIRST_INTERVAL) < 0 ? FIRST_INTERVAL : age)));
    } else {
      deletedAccounts.deleteById(gone.account());
    }
    return deleted.size();
  }

  private void clear(List<Link> deleted) {
    List<Link> legible = deleted.stream().filter(link -> !link.isErased()).toList();
    if (!legible.isEmpty()) {
      upkeep.erase(legible);
    }
    if (!deleted.isEmpty()) {
      List<ObjectId> ids = deleted.stream().map(Link::id).toList();
      perLinkStores.forEach(store -> store.removeOf(ids));
    }
  }

  private static Optional<Position> positionOf(DeletedAccount gone) {
    return Optional.ofNullable(gone.lastLink())
        .map(id -> new Position(requireNonNull(gone.lastCreatedAt()), id));
  }
}
