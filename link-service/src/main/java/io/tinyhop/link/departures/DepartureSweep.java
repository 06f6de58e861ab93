package io.tinyhop.link.departures;

import static java.util.Objects.requireNonNull;

import io.quarkus.arc.All;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.clicklog.LogPurge;
import io.tinyhop.counts.LinkTraces;
import io.tinyhop.counts.stats.Statistics;
import io.tinyhop.identity.Departures;
import io.tinyhop.identity.Departures.Departure;
import io.tinyhop.link.changes.ChangePublisher;
import io.tinyhop.link.search.index.Segments;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.settings.BackgroundLoop;
import io.tinyhop.stores.Leases;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.bson.types.ObjectId;

/**
 * Erases deleted accounts' links, and removes their traces, a batch at a time. Creates and clicks
 * may still be on their way, so the pass over an account is repeated at doubling intervals.
 */
@Singleton
class DepartureSweep {
  private static final String JOB = "departures";
  private static final int BATCH = 200;
  private static final Duration LEASE = Duration.ofSeconds(10);
  private static final Duration BATCH_PAUSE = Duration.ofMillis(50);
  private static final Duration FIRST_INTERVAL = Duration.ofSeconds(2);

  /** Clicks that arrive later than this go when their link is purged. */
  private static final Duration WATCH_FOR = Duration.ofDays(1);

  private final Departures departures;
  private final Links links;
  private final ChangePublisher changes;
  private final List<LinkTraces> traces;
  private final LogPurge log;
  private final Segments searchIndex;
  private final Leases leases;
  private final String runner = UUID.randomUUID().toString();
  private final BackgroundLoop loop = new BackgroundLoop(JOB, Duration.ofSeconds(1), this::sweep);

  DepartureSweep(
      Departures departures,
      Links links,
      ChangePublisher changes,
      @All List<LinkTraces> traces,
      LogPurge log,
      Segments searchIndex,
      Leases leases) {
    this.searchIndex = searchIndex;
    this.log = log;
    this.departures = departures;
    this.links = links;
    this.changes = changes;
    this.traces = traces;
    this.leases = leases;
  }

  void start(@Observes StartupEvent event) {
    loop.start();
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  private void sweep() throws InterruptedException {
    while (!loop.isStopping()) {
      Optional<Departure> due = departures.longestDue(Instant.now());
      if (due.isEmpty() || !leases.hold(JOB, runner, LEASE)) {
        return;
      }
      advance(due.get());
      Thread.sleep(BATCH_PAUSE);
    }
  }

  /** Live links go first. Each batch sends its account to the back, so a large one delays none. */
  private void advance(Departure departure) {
    Instant now = Instant.now();
    List<Link> live = links.newestOf(departure.account(), Optional.empty(), BATCH);
    if (!live.isEmpty()) {
      changes.applyAll(live, link -> link.erased(now));
      departures.update(departure.restartingAt(now));
      return;
    }
    List<Link> deleted = links.deletedOf(departure.account(), positionOf(departure), BATCH);
    clear(deleted, now);
    if (deleted.size() < BATCH) {
      log.abandon(departure.account());
      searchIndex.removeAllOf(departure.account());
      List<ObjectId> subjects = Statistics.subjectsOf(departure.account());
      traces.forEach(store -> store.removeOf(subjects));
    }
    Duration age = Duration.between(departure.leftAt(), now);
    if (deleted.size() == BATCH) {
      departures.update(
          departure.continuingAfter(deleted.getLast().createdAt(), deleted.getLast().id()));
    } else if (age.compareTo(WATCH_FOR) < 0) {
      departures.update(
          departure.restartingAt(
              now.plus(age.compareTo(FIRST_INTERVAL) < 0 ? FIRST_INTERVAL : age)));
    } else {
      departures.deleteById(departure.account());
    }
  }

  private void clear(List<Link> deleted, Instant now) {
    List<Link> legible = deleted.stream().filter(link -> !link.isErased()).toList();
    if (!legible.isEmpty()) {
      changes.applyAll(legible, link -> link.erased(now));
    }
    if (!deleted.isEmpty()) {
      List<ObjectId> ids = deleted.stream().map(Link::id).toList();
      traces.forEach(store -> store.removeOf(ids));
    }
  }

  private static Optional<Links.Position> positionOf(Departure departure) {
    return Optional.ofNullable(departure.lastLink())
        .map(id -> new Links.Position(requireNonNull(departure.lastCreatedAt()), id));
  }
}
