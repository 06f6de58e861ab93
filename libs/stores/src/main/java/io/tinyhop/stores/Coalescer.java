package io.tinyhop.stores;

import io.tinyhop.settings.BackgroundLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;

/**
 * Joins concurrent calls to a store into one. A round trip costs far more than one more item in it,
 * and nothing waits for company: a group is whatever arrived during the previous trip.
 */
public final class Coalescer<I, O> {
  private static final int LARGEST_GROUP = 256;

  private record Call<I, O>(I input, CompletableFuture<O> output) {}

  private final BlockingQueue<Call<I, O>> waiting;
  private final Function<List<I>, List<O>> trip;

  /**
   * @param trip gives an output for each input, in order
   */
  public Coalescer(String name, int mostWaiting, Function<List<I>, List<O>> trip) {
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
  }
}
