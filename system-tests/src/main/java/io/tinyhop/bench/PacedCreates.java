package io.tinyhop.bench;

import io.tinyhop.client.Client;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Creates new links on a fixed timetable, however slowly the earlier ones are answered. */
final class PacedCreates {
  /** Latencies run from when a create was due; {@code overrun} is from the timetable's end. */
  record Result(
      int created,
      Queue<String> failures,
      Duration length,
      Duration overrun,
      double p50Millis,
      double p99Millis) {

    double perSecond() {
      return created * 1e9 / length.plus(overrun).toNanos();
    }

    /** The last create is due at the very end, so its reply is allowed 1% of the length. */
    boolean keptPace() {
      return overrun.compareTo(length.dividedBy(100)) <= 0;
    }
  }

  private static final int CONNECTIONS = 64;

  private final Client owner;
  private final int perSecond;
  private int nextDestination;

  PacedCreates(Client owner, int perSecond) {
    this.owner = owner;
    this.perSecond = perSecond;
  }

  Result run(Duration length) throws InterruptedException {
    long[] latencies = new long[Math.toIntExact(length.toSeconds() * perSecond)];
    var failures = new ConcurrentLinkedQueue<String>();
    long start = System.nanoTime();
    try (var senders = Executors.newFixedThreadPool(CONNECTIONS)) {
      for (int i = 0; i < latencies.length; i++) {
        int slot = i;
        long due = start + TimeUnit.SECONDS.toNanos(i) / perSecond;
        var request = Map.of("url", Destinations.numbered(nextDestination++));
        TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
        senders.execute(
            () -> {
              try {
                owner.tryCreate(request).expect(201);
              } catch (RuntimeException e) {
                failures.add(e.toString());
              }
              latencies[slot] = System.nanoTime() - due;
            });
      }
    }
    long overrun = Math.max(0, System.nanoTime() - start - length.toNanos());
    Arrays.sort(latencies);
    return new Result(
        latencies.length - failures.size(),
        failures,
        length,
        Duration.ofNanos(overrun),
        latencies[latencies.length / 2] / 1e6,
        latencies[(int) (latencies.length * 0.99)] / 1e6);
  }
}
