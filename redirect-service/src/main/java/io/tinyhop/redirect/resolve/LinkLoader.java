package io.tinyhop.redirect.resolve;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.links.cache.CachedLink;
import io.tinyhop.links.cache.LinkCache;
import io.tinyhop.stores.Coalescer;
import io.tinyhop.stores.RedisUnavailableException;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;

/** Reads links from Redis or, failing that, from MongoDB. Neither waits behind the other. */
@Singleton
class LinkLoader {
  private static final Logger LOG = Logger.getLogger(LinkLoader.class);

  /** Beyond this many for one store, a miss is refused and links in memory stay fast. */
  private static final int MOST_WAITING = 512;

  private final LinkCache cache;
  private final Links links;
  private final Freshness freshness;
  private final Counter fromRedis;
  private final Counter fromMongo;
  private final Coalescer<String, Optional<CachedLink>> redisReads =
      new Coalescer<>("redis-reads", MOST_WAITING, this::readCached);
  private final Coalescer<String, Optional<Link>> mongoReads =
      new Coalescer<>("mongodb-reads", MOST_WAITING, this::readStored);

  LinkLoader(LinkCache cache, Links links, Freshness freshness, MeterRegistry metrics) {
    this.cache = cache;
    this.links = links;
    this.freshness = freshness;
    this.fromRedis = metrics.counter("tinyhop.lookups", "level", "redis");
    this.fromMongo = metrics.counter("tinyhop.lookups", "level", "mongodb");
  }

  CompletableFuture<Optional<CachedLink>> load(String key) {
    return redisReads.submit(key).thenCompose(cached -> confirmed(key, cached));
  }

  private CompletableFuture<Optional<CachedLink>> confirmed(
      String key, Optional<CachedLink> cached) {
    // Only MongoDB can say that a link is still ended: its code may have been taken again.
    if (cached.isPresent() && !cached.get().hasEnded(System.currentTimeMillis())) {
      fromRedis.increment();
      return CompletableFuture.completedFuture(cached);
    }
    CompletableFuture<Optional<CachedLink>> stored =
        mongoReads.submit(key).thenApply(link -> link.map(CachedLink::of));
    return cached.isPresent() ? stored.exceptionally(_ -> cached) : stored;
  }

  private List<Optional<CachedLink>> readCached(List<String> keys) {
    try {
      if (freshness.trustsRedis()) {
        return cache.get(keys);
      }
    } catch (RedisUnavailableException e) {
      LOG.debug("Reading past the cache", e);
    }
    return Collections.nCopies(keys.size(), Optional.empty());
  }

  private List<Optional<Link>> readStored(List<String> keys) {
    Map<String, Link> found = links.withKeys(keys);
    fromMongo.increment(keys.size());
    try {
      cache.storeIfNewer(List.copyOf(found.values()));
    } catch (RedisUnavailableException e) {
      LOG.debug("The cache stays unfilled", e);
    }
    return keys.stream().map(key -> Optional.ofNullable(found.get(key))).toList();
  }
}
