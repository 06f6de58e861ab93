package io.tinyhop.limits;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Stands in for a throttle while Redis is away: one instance's own count, by the default knobs. */
final class LocalThrottle {
  private record Bucket(long tokens, long refilledAtNanos, boolean allowed) {}

  private final Throttle.Knobs knobs;
  private final long windowNanos;
  private final Cache<String, Bucket> buckets;

  LocalThrottle(Throttle.Knobs knobs) {
    this.knobs = knobs;
    this.windowNanos = TimeUnit.SECONDS.toNanos(knobs.window());
    this.buckets =
        Caffeine.newBuilder()
            .maximumSize(50_000)
            .expireAfterWrite(Duration.ofSeconds(knobs.window() * (long) Math.ceil(knobs.burst())))
            .build();
  }

  Throttle.Decision take(String suffix, int wanted, long nowNanos) {
    Bucket after =
        buckets
            .asMap()
            .compute(
                suffix,
                (_, stored) -> {
                  Bucket before =
                      stored == null ? new Bucket(knobs.capacity(), nowNanos, true) : stored;
                  long windows = (nowNanos - before.refilledAtNanos()) / windowNanos;
                  long tokens =
                      Math.min(knobs.capacity(), before.tokens() + windows * knobs.refill());
                  boolean allowed = tokens >= wanted;
                  return new Bucket(
                      allowed ? tokens - wanted : tokens,
                      before.refilledAtNanos() + windows * windowNanos,
                      allowed);
                });
    return new Throttle.Decision(
        after.allowed(),
        after.tokens(),
        Duration.ofNanos(after.refilledAtNanos() + windowNanos - nowNanos),
        knobs);
  }
}
