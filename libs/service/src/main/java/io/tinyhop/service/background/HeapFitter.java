package io.tinyhop.service.background;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;

/**
 * Lets a small heap follow what is in use. The serial collector resizes it only in a full
 * collection, and left alone has none until the heap has reached its limit. So an idle service
 * would keep what its start took, and a busy one the young generation of an idle one.
 */
@Singleton
class HeapFitter {
  /** Beyond this, the young generation has its full size, and a collection would be felt. */
  private static final long LARGE = 160 << 20;

  private long fitted;

  @Scheduled(every = "2s", delayed = "15s", concurrentExecution = SKIP)
  synchronized void fit() {
    Runtime runtime = Runtime.getRuntime();
    if (fitted < LARGE && runtime.totalMemory() > 3 * fitted / 2) {
      System.gc();
      fitted = runtime.totalMemory();
    }
  }
}
