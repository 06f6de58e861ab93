package io.tinyhop.redirect.health;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.mongodb.MongoException;
import io.tinyhop.redirect.recording.Shipper;
import io.tinyhop.statistics.WorkerReports;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Whether clicks get from here to their counters. That this service answers shows the rest. */
@Singleton
public class FullHealth {

  public static final String PATH = "/api/health/all";

  private static final long MOST_LAG_SECONDS = 120;

  private final Shipper shipper;
  private final WorkerReports workers;

  /** Anyone may ask, so one reading serves all for a second. */
  private final AsyncLoadingCache<String, Optional<String>> reading;

  FullHealth(Shipper shipper, WorkerReports workers) {
    this.shipper = shipper;
    this.workers = workers;
    reading =
        Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(1))
            .executor(Thread::startVirtualThread)
            .buildAsync(_ -> read());
  }

  /** What is down, if anything is. */
  public CompletableFuture<Optional<String>> fault() {
    return reading.get(PATH);
  }

  private Optional<String> read() {
    List<WorkerReports.Report> reports;
    try {
      reports = workers.fresh();
    } catch (MongoException _) {
      return Optional.of(
          "MongoDB does not answer, so only cached links redirect, and no click is counted.");
    }
    if (!shipper.isShipping()) {
      return Optional.of("RabbitMQ takes no clicks, so they wait uncounted.");
    } else if (reports.isEmpty()) {
      return Optional.of("No counter-worker is counting.");
    } else if (reports.stream().anyMatch(report -> report.lagSeconds() > MOST_LAG_SECONDS)) {
      return Optional.of("Counting is more than two minutes behind.");
    }
    return Optional.empty();
  }
}
