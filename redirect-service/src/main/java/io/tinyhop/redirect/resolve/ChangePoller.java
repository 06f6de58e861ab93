package io.tinyhop.redirect.resolve;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.links.Links;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/**
 * Reads recent changes from MongoDB, so that they arrive within seconds even when no announcement
 * does. Its cost follows the changes, not the links held.
 */
@Readiness
@Singleton
class ChangePoller implements HealthCheck {
  /** Covers slow writes and the difference between two machines' clocks. */
  private static final Duration OVERLAP = Duration.ofSeconds(10);

  private final Links links;
  private final LinkResolver resolver;
  private final Freshness freshness;

  private volatile Instant changedAfter = Instant.EPOCH;

  ChangePoller(Links links, LinkResolver resolver, Freshness freshness) {
    this.links = links;
    this.resolver = resolver;
    this.freshness = freshness;
  }

  @Scheduled(every = "2s", concurrentExecution = SKIP)
  @OutlastsOutages
  void poll() {
    Instant next = Instant.now().minus(OVERLAP);
    long startedAt = System.nanoTime();
    try {
      links
          .changes()
          .forEachUnpublished(changedAfter, changed -> changed.forEach(resolver::changed));
    } catch (RuntimeException e) {
      freshness.pollFailed();
      throw e;
    }
    freshness.pollSucceeded(startedAt);
    changedAfter = next;
  }

  @Override
  public HealthCheckResponse call() {
    boolean inTouch = changedAfter.isAfter(Instant.EPOCH) && freshness.vouchesForProtectedLinks();
    return HealthCheckResponse.named("link changes").status(inTouch).build();
  }
}
