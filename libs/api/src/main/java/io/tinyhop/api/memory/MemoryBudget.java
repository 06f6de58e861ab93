package io.tinyhop.api.memory;

import static io.tinyhop.api.memory.Weight.KB;
import static io.tinyhop.api.memory.Weight.MB;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * The process's memory for requests. It is three pools, so that a create never waits behind an
 * export, nor a list behind a 20 MB body.
 */
@Singleton
class MemoryBudget {
  private static final long LARGEST_SMALL = 512 * KB;
  private static final long LARGEST_MEDIUM = 8 * MB;
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  // One caller's queues leave some of the gateway's 1,024 connections to the others.
  private final MemoryPool small = new MemoryPool(24 * MB, 16 * MB, 600);
  private final MemoryPool medium = new MemoryPool(48 * MB, 24 * MB, 200);
  private final MemoryPool large = new MemoryPool(76 * MB, 36 * MB, 32);
  private final Counter refusals;

  MemoryBudget(MeterRegistry metrics) {
    refusals = metrics.counter("tinyhop.api.memory.refusals");
  }

  static boolean isLarge(long bytes) {
    return bytes > LARGEST_MEDIUM;
  }

  MemoryPool.Reservation reserve(String caller, long bytes) {
    return reserve(isLarge(bytes) ? large : bytes > LARGEST_SMALL ? medium : small, caller, bytes);
  }

  /**
   * For a request that has begun. Whoever holds from this pool waits for none, so none deadlocks.
   */
  MemoryPool.Reservation reserveLarge(String caller, long bytes) {
    return reserve(large, caller, bytes);
  }

  private MemoryPool.Reservation reserve(MemoryPool pool, String caller, long bytes) {
    return pool.reserve(caller, bytes, PATIENCE)
        .orElseThrow(
            () -> {
              refusals.increment();
              return ProblemType.UNAVAILABLE.because(
                  "Too much is under way at once. Try again shortly, with fewer requests in parallel.");
            });
  }
}
