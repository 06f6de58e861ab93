package io.tinyhop.stores;

import io.vertx.core.Future;
import io.vertx.redis.client.Redis;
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
 * but for one probe a second.
 */
public final class RedisCalls {
  private static final long PROBE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Redis redis;
  private final Duration deadline;
  private final AtomicLong nextProbe = new AtomicLong();
  private volatile boolean broken;

  public RedisCalls(Redis redis, Duration deadline) {
    this.redis = redis;
    this.deadline = deadline;
  }

  /** Returns the reply, which is null for Redis's nil. */
  public @Nullable Response send(Request request) {
    return call(() -> redis.send(request));
  }

  private @Nullable Response call(Supplier<Future<Response>> command) {
    if (broken && !takeProbe()) {
      throw new RedisUnavailableException(null);
    }
    try {
      Response reply =
          command
              .get()
              .toCompletionStage()
              .toCompletableFuture()
              .get(deadline.toMillis(), TimeUnit.MILLISECONDS);
      broken = false;
      return reply;
    } catch (ExecutionException | TimeoutException e) {
      nextProbe.set(System.nanoTime() + PROBE_NANOS);
      broken = true;
      throw new RedisUnavailableException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RedisUnavailableException(e);
    }
  }

  /** Runs a script by its digest, and sends its text only to a Redis that does not know it. */
  public @Nullable Response run(RedisScript script, List<String> keys, Object... arguments) {
    return call(
        () ->
            redis
                .send(script.byDigest(keys, arguments))
                .recover(
                    failure ->
                        String.valueOf(failure.getMessage()).startsWith("NOSCRIPT")
                            ? redis.send(script.byText(keys, arguments))
                            : Future.failedFuture(failure)));
  }

  private boolean takeProbe() {
    long due = nextProbe.get();
    long now = System.nanoTime();
    return now - due >= 0 && nextProbe.compareAndSet(due, now + PROBE_NANOS);
  }
}
