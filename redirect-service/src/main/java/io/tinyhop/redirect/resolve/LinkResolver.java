package io.tinyhop.redirect.resolve;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.tinyhop.links.Link;
import io.tinyhop.links.cache.Announcement;
import io.tinyhop.links.cache.CachedLink;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** Finds links for the event loop, which it never blocks. Concurrent misses share one load. */
@Singleton
public class LinkResolver {
  /** Refreshes leave most of the room for loads to visitors who are waiting. */
  private static final int MOST_LOADS_FOR_A_REFRESH = 128;

  private final LinkMemory memory;
  private final LinkLoader loader;
  private final Freshness freshness;
  private final Counter fromMemory;

  private final ConcurrentMap<String, CompletableFuture<Optional<HeldLink>>> loads =
      new ConcurrentHashMap<>();

  LinkResolver(LinkMemory memory, LinkLoader loader, Freshness freshness, MeterRegistry metrics) {
    this.memory = memory;
    this.loader = loader;
    this.freshness = freshness;
    this.fromMemory = metrics.counter("tinyhop.lookups", "level", "memory");
  }

  /** The link if it can be served from memory as it is. Otherwise {@link #resolve} finds it. */
  public @Nullable HeldLink current(String key, long nowMillis) {
    HeldLink held = memory.get(key);
    if (held == null || !freshness.isCurrent(held, nowMillis)) {
      return null;
    }
    fromMemory.increment();
    if (freshness.isAging(held) && loads.size() < MOST_LOADS_FOR_A_REFRESH) {
      var _ = load(key);
    }
    return held;
  }

  /** Empty for an unknown code. It fails when no store answers and memory has nothing. */
  public CompletableFuture<Optional<HeldLink>> resolve(String key) {
    return memory.isUnknown(key) ? CompletableFuture.completedFuture(Optional.empty()) : load(key);
  }

  void announced(Announcement change) {
    loads.remove(change.key());
    memory.forgetIfOlder(change);
  }

  /** Kept even if nobody has asked for it, as a guard against a Redis that missed the change. */
  void changed(Link link) {
    loads.remove(link.key());
    memory.keepIfNewer(link.key(), HeldLink.of(link.key(), CachedLink.of(link), System.nanoTime()));
  }

  private CompletableFuture<Optional<HeldLink>> load(String key) {
    CompletableFuture<Optional<HeldLink>> mine = new CompletableFuture<>();
    CompletableFuture<Optional<HeldLink>> running = loads.putIfAbsent(key, mine);
    if (running != null) {
      return running;
    }
    long startedAt = System.nanoTime();
    var _ =
        loader
            .load(key)
            .thenAccept(
                found -> finish(key, mine, found.map(link -> HeldLink.of(key, link, startedAt))))
            .whenComplete(
                (_, failure) -> {
                  if (failure != null) {
                    fail(key, mine, failure);
                  }
                });
    return mine;
  }

  @SuppressWarnings("ReferenceEquality") // It asks whether this very load is still on the map.
  private void finish(
      String key, CompletableFuture<Optional<HeldLink>> load, Optional<HeldLink> found) {
    // A change that overtook this load has taken it off the map, and then it is not remembered.
    loads.computeIfPresent(key, (_, running) -> running == load ? remember(key, found) : running);
    HeldLink held = memory.get(key);
    load.complete(held == null ? found : Optional.of(held));
  }

  /** Returns null, which ends the load's entry in the map. */
  private @Nullable CompletableFuture<Optional<HeldLink>> remember(
      String key, Optional<HeldLink> found) {
    found.ifPresentOrElse(link -> memory.keepIfNewer(key, link), () -> memory.markUnknown(key));
    return null;
  }

  /** A public link that is only due for a check is better served than refused. */
  private void fail(String key, CompletableFuture<Optional<HeldLink>> load, Throwable failure) {
    loads.remove(key, load);
    HeldLink held = memory.get(key);
    if (held == null || held.link().terms().isProtected()) {
      load.completeExceptionally(failure);
    } else {
      load.complete(Optional.of(held));
    }
  }
}
