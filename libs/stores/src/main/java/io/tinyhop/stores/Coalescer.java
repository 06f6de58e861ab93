package io.tinyhop.stores;

import io.tinyhop.service.background.BackgroundLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Joins concurrent calls to a store into one. A round trip costs far more than one more item in it,
 * and a group is whatever arrived during the previous trip.
 */
public final class Coalescer<I, O> {
  private static final int LARGEST_GROUP = 256;
  private static final int LARGE_GROUP = 16;
  private static final Duration LONGEST_REST = Duration.ofMillis(25);

  private record Call<I, O>(I input, CompletableFuture<O> output) {}

  private final BlockingQueue<Call<I, O>> waiting;
  private final Function<List<I>, List<O>> trip;
  private final boolean rests;

  /**
   * @param trip gives an output for each input, in order
   */
  public Coalescer(String name, int mostWaiting, Function<List<I>, List<O>> trip) {
    this(name, mostWaiting, trip, false);
  }

  /**
   * For calls that may wait a little. While a few share each trip, it rests as long as the trip
   * took, which halves the trips. A lone caller never waits.
   */
  public static <I, O> Coalescer<I, O> pausingBetweenTrips(
      String name, int mostWaiting, Function<List<I>, List<O>> trip) {
    return new Coalescer<>(name, mostWaiting, trip, true);
  }

  private Coalescer(String name, int mostWaiting, Function<List<I>, List<O>> trip, boolean rests) {
    this.rests = rests;
    this.waiting = new LinkedBlockingQueue<>(mostWaiting);
    this.trip = trip;
    new BackgroundLoop(name, Duration.ZERO, this::serveGroup).start();
  }

  /** Fails with {@link RejectedExecutionException} when too many calls are waiting. */
  public CompletableFuture<O> submit(I input) {
    Call<I, O> call = new Call<>(input, new CompletableFuture<>());
    return waiting.offer(call)
        ? call.output()
        : CompletableFuture.failedFuture(new RejectedExecutionException());
  }

  private void serveGroup() throws InterruptedException {
    List<Call<I, O>> group = new ArrayList<>(List.of(waiting.take()));
    waiting.drainTo(group, LARGEST_GROUP - 1);
    long start = System.nanoTime();
    try {
      List<O> outputs = trip.apply(group.stream().map(Call::input).toList());
      for (int i = 0; i < group.size(); i++) {
        group.get(i).output().complete(outputs.get(i));
      }
    } catch (RuntimeException e) {
      // Those behind it fail too, or they would wait out a second deadline.
      waiting.drainTo(group);
      group.forEach(call -> call.output().completeExceptionally(e));
    }
    if (rests && group.size() > 1 && group.size() < LARGE_GROUP && waiting.size() < LARGE_GROUP) {
      TimeUnit.NANOSECONDS.sleep(Math.min(System.nanoTime() - start, LONGEST_REST.toNanos()));
    }
  }
}
