package io.tinyhop.link.changes;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.links.cache.LinkCache;
import io.tinyhop.settings.BackgroundLoop;
import io.tinyhop.stores.RedisUnavailableException;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import org.jboss.logging.Logger;

/**
 * Publishes a change at once, and again by a sweep for as long as the link is marked. So a crash,
 * an eviction or a failover of Redis delays a change and never loses it.
 */
@Singleton
public class ChangePublisher {
  private static final Logger LOG = Logger.getLogger(ChangePublisher.class);

  /** Longer than any read that began before the change could take to reach Redis. */
  private static final Duration REPEAT_FOR = Duration.ofMinutes(1);

  private final Links links;
  private final LinkCache cache;
  private final BackgroundLoop sweep =
      new BackgroundLoop("change-sweep", Duration.ofSeconds(3), this::sweep);

  ChangePublisher(Links links, LinkCache cache) {
    this.links = links;
    this.cache = cache;
  }

  void start(@Observes StartupEvent event) {
    sweep.start();
  }

  void stop(@Observes ShutdownEvent event) {
    sweep.close();
  }

  /** Stores and publishes a change. Returns false when the link is no longer as it was read. */
  public boolean apply(Link read, Link changed) {
    boolean stored = links.replace(read, changed);
    if (stored) {
      publish(changed);
    }
    return stored;
  }

  public void publish(Link changed) {
    try {
      cache.publish(changed);
    } catch (RedisUnavailableException e) {
      LOG.debug("The sweep will publish this change", e);
    }
  }

  public void announceNew(Link link) {
    try {
      cache.announce(link);
    } catch (RedisUnavailableException e) {
      LOG.debug("Instances forget an unknown code within seconds anyway", e);
    }
  }

  private void sweep() {
    Instant settled = Instant.now().minus(REPEAT_FOR);
    links.forEachUnpublished(
        Instant.EPOCH,
        link -> {
          cache.publish(link);
          if (requireNonNull(link.unpublishedSince()).isBefore(settled)) {
            links.markPublished(link);
          }
        });
  }
}
