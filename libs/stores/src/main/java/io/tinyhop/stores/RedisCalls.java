package io.tinyhop.stores;

import io.vertx.core.Future;
import io.vertx.core.http.ConnectionPoolTooBusyException;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Blocking Redis calls with a short deadline and a breaker: after a failure, calls fail at once,
 * but for one probe a second. A reply is null for Redis's nil.
 */
public final class RedisCalls {
  private static final long PROBE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Redis redis;
  private final RedisClientType type;
  private final Duration deadline;
  private final AtomicLong nextProbe = new AtomicLong();
  private volatile boolean broken;
  private volatile long answeredAt;

  public RedisCalls(Redis redis, RedisClientType type, Duration deadline) {
    this.redis = redis;
    this.type = type;
    this.deadline = deadline;
    this.answeredAt = System.nanoTime() - deadline.toNanos();
  }

  public @Nullable Response send(Request request) {
    return sendAll(List.of(request)).getFirst();
  }

  public List<@Nullable Response> sendAll(List<Request> requests) {
    return requests.isEmpty() ? List.of() : withDeadline(() -> pipeline(requests));
  }

  /**
   * Runs scripts by their digests, and sends their text only to a Redis that does not know it. Of
   * several, some may then run twice.
   */
  public List<@Nullable Response> run(List<RedisScript.Call> calls) {
    return calls.isEmpty()
        ? List.of()
        : withDeadline(
            () ->
                pipeline(calls.stream().map(RedisScript.Call::byDigest).toList())
                    .recover(
                        failure ->
                            String.valueOf(failure.getMessage()).contains("NOSCRIPT")
                                ? pipeline(calls.stream().map(RedisScript.Call::byText).toList())
                                : Future.failedFuture(failure)));
  }

  private Future<List<@Nullable Response>> pipeline(List<Request> requests) {
    if (requests.size() > 1 && type != RedisClientType.CLUSTER) {
      return redis.batch(requests);
    }
    // A cluster takes a batch only when all its keys share a slot. Its requests still share one
    // connection, since each of those takes a place in the pool of every node.
    return redis
        .connect()
        .compose(
            connection ->
                Future.join(requests.stream().map(connection::send).toList())
                    .onComplete(done -> connection.close())
                    .map(all -> all.list()));
  }

  private <T> T withDeadline(Supplier<Future<T>> command) {
    if (broken && !takeProbe()) {
      throw new RedisUnavailableException(null);
    }
    try {
      T reply =
          command
              .get()
              .onSuccess(_ -> answeredAt = System.nanoTime())
              .toCompletionStage()
              .toCompletableFuture()
              .get(deadline.toMillis(), TimeUnit.MILLISECONDS);
      broken = false;
      return reply;
    } catch (ExecutionException | TimeoutException e) {
      if (isOverload(e)) {
        throw new RedisUnavailableException(e, true);
      }
      nextProbe.set(System.nanoTime() + PROBE_NANOS);
      broken = true;
      throw new RedisUnavailableException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RedisUnavailableException(e);
    }
  }

  /** A frozen Redis also fills the pool, but it answers no other call, and trips the breaker. */
  private boolean isOverload(Exception failure) {
    boolean othersAreAnswered = System.nanoTime() - answeredAt < deadline.toNanos() / 2;
    return failure.getCause() instanceof ConnectionPoolTooBusyException
        ? othersAreAnswered || !broken
        : failure instanceof TimeoutException && othersAreAnswered;
  }

  private boolean takeProbe() {
    long due = nextProbe.get();
    long now = System.nanoTime();
    return now - due >= 0 && nextProbe.compareAndSet(due, now + PROBE_NANOS);
  }
}
