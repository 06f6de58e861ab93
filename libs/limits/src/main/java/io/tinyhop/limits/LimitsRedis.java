package io.tinyhop.limits;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.redis.client.RedisClientName;
import io.tinyhop.service.background.OnceAMinute;
import io.tinyhop.stores.RedisCalls;
import io.tinyhop.stores.RedisUnavailableException;
import io.vertx.mutiny.redis.client.Redis;
import io.vertx.redis.client.RedisClientType;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** The Redis that holds the limits, and what it means for a request when it gives no answer. */
@Singleton
public class LimitsRedis {
  private static final Logger LOG = Logger.getLogger(LimitsRedis.class);

  /** The values of TINYHOP_LIMITS. */
  public enum Switch {
    ON,
    OFF
  }

  private final RedisCalls calls;
  private final boolean on;
  private final Counter unchecked;
  private final OnceAMinute warnings = new OnceAMinute();

  LimitsRedis(
      @RedisClientName("limits") Redis client,
      @ConfigProperty(name = "quarkus.redis.limits.client-type") RedisClientType type,
      @ConfigProperty(name = "tinyhop.limits") Switch limits,
      MeterRegistry metrics) {
    this.calls = new RedisCalls(client.getDelegate(), type, Duration.ofMillis(500));
    this.on = limits == Switch.ON;
    this.unchecked = metrics.counter("tinyhop.limits.unchecked");
  }

  public RedisCalls calls() {
    return calls;
  }

  public boolean limitsAreOn() {
    return on;
  }

  /** The answer, or none in an outage. Overload is thrown, so that a flood lifts no limit. */
  <T> Optional<T> ask(Supplier<T> question) {
    try {
      return Optional.of(question.get());
    } catch (RedisUnavailableException e) {
      if (e.isOverload()) {
        throw new RejectedExecutionException(e);
      }
      unchecked.increment();
      if (warnings.isDue()) {
        LOG.warnf(
            "Calls pass unchecked, and passwords are limited per instance: %s", e.getMessage());
      }
      return Optional.empty();
    }
  }
}
