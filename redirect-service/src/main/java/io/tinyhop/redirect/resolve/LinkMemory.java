package io.tinyhop.redirect.resolve;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.quarkus.runtime.configuration.MemorySize;
import io.tinyhop.links.cache.Announcement;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** The links and the unknown codes that this instance remembers. */
@Singleton
class LinkMemory {
  private final Cache<String, PackedLink> links;

  /** Apart from the links, so that a scan of made-up codes evicts none of them. */
  private final Cache<String, Boolean> unknown =
      Caffeine.newBuilder()
          .maximumSize(50_000)
          .expireAfterWrite(Duration.ofSeconds(2))
          .executor(Runnable::run)
          .build();

  LinkMemory(
      @ConfigProperty(name = "tinyhop.memory-cache-size") MemorySize size, MeterRegistry metrics) {
    links =
        Caffeine.newBuilder()
            .maximumWeight(size.asLongValue())
            .weigher((String key, PackedLink held) -> key.length() + held.bytes())
            // Its upkeep costs less than waking another thread for it.
            .executor(Runnable::run)
            .build();
    metrics.gauge("tinyhop.memory.entries", Tags.of("kind", "links"), links, LinkMemory::entries);
    metrics.gauge(
        "tinyhop.memory.entries", Tags.of("kind", "unknown"), unknown, LinkMemory::entries);
  }

  private static double entries(Cache<?, ?> cache) {
    cache.cleanUp();
    return (double) cache.estimatedSize();
  }

  @Nullable HeldLink get(String key) {
    PackedLink packed = links.getIfPresent(key);
    return packed == null ? null : packed.unpack(key);
  }

  boolean isUnknown(String key) {
    return unknown.getIfPresent(key) != null;
  }

  void keepIfNewer(String key, HeldLink found) {
    unknown.invalidate(key);
    links
        .asMap()
        .merge(
            key,
            PackedLink.of(found),
            (held, next) -> held.revision().isAfter(next.revision()) ? held : next);
  }

  void markUnknown(String key) {
    links.invalidate(key);
    unknown.put(key, true);
  }

  void forgetIfOlder(Announcement change) {
    unknown.invalidate(change.key());
    links
        .asMap()
        .computeIfPresent(
            change.key(), (_, held) -> change.revision().isAfter(held.revision()) ? null : held);
  }
}
