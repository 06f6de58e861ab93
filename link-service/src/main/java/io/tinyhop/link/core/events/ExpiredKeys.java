package io.tinyhop.link.core.events;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.events.Grants;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.inject.Singleton;

/** No request marks a key's expiry, so what was set up with it is paused by the clock. */
@Singleton
class ExpiredKeys {
  private final Grants grants;

  ExpiredKeys(Grants grants) {
    this.grants = grants;
  }

  @Scheduled(every = "2s", concurrentExecution = SKIP)
  @OutlastsOutages
  void pauseTheirGrants() {
    grants.pauseThoseOfExpiredKeys();
  }
}
