package io.tinyhop.expiry.purge;

import com.mongodb.MongoException;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.clicklog.LogPurge;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.stores.Leases;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.jboss.logging.Logger;

/** Runs the purge on its schedule: one runner at a time, in paced batches, within the window. */
@Singleton
class PurgeSchedule {
  static final String JOB = "purge";

  private static final Logger LOG = Logger.getLogger(PurgeSchedule.class);
  private static final Duration LEASE = Duration.ofSeconds(20);

  private final PurgeSettings settings;
  private final LinkPurge links;
  private final LogPurge log;
  private final Leases leases;
  private final Shutdown shutdown;

  PurgeSchedule(
      PurgeSettings settings, LinkPurge links, LogPurge log, Leases leases, Shutdown shutdown) {
    this.shutdown = shutdown;
    this.log = log;
    this.settings = settings;
    this.links = links;
    this.leases = leases;
  }

  @Scheduled(
      cron = "${tinyhop.purge.cron}",
      timeZone = "${tinyhop.purge.time-zone}",
      concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
  void run() throws InterruptedException {
    Instant end = Instant.now().plus(settings.window());
    while (step(end)) {
      Thread.sleep(settings.pause());
    }
    leases.release(JOB);
  }

  /** Returns whether to go on. A failed batch is no reason to give up the night's run. */
  @Retry(
      maxRetries = -1,
      delay = 5000,
      maxDuration = 0,
      retryOn = {MongoException.class, Problem.class})
  boolean step(Instant end) {
    try {
      return Instant.now().isBefore(end)
          && !shutdown.hasBegun()
          && leases.hold(JOB, LEASE.plus(settings.pause()))
          && (links.purgeBatch() || log.purgeBatch(settings.batch()));
    } catch (MongoException | Problem e) {
      LOG.warnf("A purge batch failed, and will be tried again: %s", e);
      throw e;
    }
  }
}
