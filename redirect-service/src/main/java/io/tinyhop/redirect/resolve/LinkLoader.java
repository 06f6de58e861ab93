package io.tinyhop.redirect.resolve;

import com.mongodb.MongoException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.tinyhop.links.Links;
import io.tinyhop.links.cache.CachedLink;
import io.tinyhop.links.cache.LinkCache;
import io.tinyhop.stores.RedisUnavailableException;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Reads a link from Redis or, failing that, from MongoDB. It blocks. */
@Singleton
class LinkLoader {
  private static final Logger LOG = Logger.getLogger(LinkLoader.class);

  private final LinkCache cache;
  private final Links links;
  private final Freshness freshness;
  private final Counter fromRedis;
  private final Counter fromMongo;

  LinkLoader(LinkCache cache, Links links, Freshness freshness, MeterRegistry metrics) {
    this.cache = cache;
    this.links = links;
    this.freshness = freshness;
    this.fromRedis = metrics.counter("tinyhop.lookups", "level", "redis");
    this.fromMongo = metrics.counter("tinyhop.lookups", "level", "mongodb");
  }

  Optional<CachedLink> load(String key) {
    Optional<CachedLink> cached = cached(key);
    // Only MongoDB can say that a link is still ended: its code may have been taken again.
    if (cached.isPresent() && !cached.get().hasEnded(System.currentTimeMillis())) {
      fromRedis.increment();
      return cached;
    }
    Optional<CachedLink> stored;
    try {
      stored = links.findByIdOptional(key).map(CachedLink::of);
    } catch (MongoException e) {
      return Optional.of(cached.orElseThrow(() -> e));
    }
    fromMongo.increment();
    stored.filter(_ -> !stored.equals(cached)).ifPresent(link -> fill(key, link));
    return stored;
  }

  private Optional<CachedLink> cached(String key) {
    try {
      return freshness.trustsRedis() ? cache.get(key) : Optional.empty();
    } catch (RedisUnavailableException e) {
      LOG.debug("Reading past the cache", e);
      return Optional.empty();
    }
  }

  /** On a thread of its own, so that no visitor waits for it. */
  private void fill(String key, CachedLink link) {
    Thread.startVirtualThread(
        () -> {
          try {
            cache.storeIfNewer(key, link);
          } catch (RedisUnavailableException e) {
            LOG.debug("The cache stays unfilled", e);
          }
        });
  }
}
