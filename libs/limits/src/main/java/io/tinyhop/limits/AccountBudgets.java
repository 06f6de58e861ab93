package io.tinyhop.limits;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** What each account may store and list. A refusal is thrown as a {@link Problem}. Blocks. */
@Singleton
public class AccountBudgets {
  private static final Logger LOG = Logger.getLogger(AccountBudgets.class);
  private static final int HOUR = 3600;

  private final LimitsRedis redis;
  private final Budget writes;
  private final Budget reads;
  private final Budget remoteWrites;
  private final Budget remoteReads;

  AccountBudgets(LimitsRedis redis, MeterRegistry metrics) {
    this.redis = redis;
    this.remoteWrites =
        reported(redis, "s3-writes", new Budget.Knobs(10_000_000_000L, HOUR), metrics);
    this.remoteReads =
        reported(redis, "s3-reads", new Budget.Knobs(10_000_000_000L, HOUR), metrics);
    this.writes = reported(redis, "writes", new Budget.Knobs(2_000_000_000L, HOUR), metrics);
    this.reads = reported(redis, "reads", new Budget.Knobs(10_000_000_000L, HOUR), metrics);
  }

  public List<Budget> all() {
    return List.of(writes, reads, remoteWrites, remoteReads);
  }

  public Budget remoteWrites() {
    return remoteWrites;
  }

  public Budget remoteReads() {
    return remoteReads;
  }

  /** For background work: zero when the bytes are charged, or else how long to wait. */
  public Duration pace(Budget budget, String account, long bytes) {
    return redis.limitsAreOn() ? budget.pace(account, bytes) : Duration.ZERO;
  }

  public Budget writes() {
    return writes;
  }

  public Budget reads() {
    return reads;
  }

  /** Returns whether the bytes were charged, which they are not while Redis is down. */
  public boolean take(Budget budget, String account, long bytes) {
    return enforce(budget, bytes, () -> budget.take(account, bytes));
  }

  public void check(Budget budget, String account) {
    enforce(budget, 1, () -> budget.check(account));
  }

  private boolean enforce(Budget budget, long bytes, Supplier<Budget.Decision> question) {
    Optional<Budget.Decision> decision =
        redis.limitsAreOn() ? redis.ask(question) : Optional.empty();
    if (decision.isPresent() && !decision.get().allowed()) {
      throw Refusals.spent(budget.name(), decision.get(), bytes);
    }
    return decision.isPresent();
  }

  private static Budget reported(
      LimitsRedis redis, String name, Budget.Knobs defaults, MeterRegistry metrics) {
    Counter exceeded = metrics.counter("tinyhop.budgets.exceeded", "budget", name);
    return new Budget(
        redis.calls(),
        name,
        defaults,
        (account, decision) -> {
          exceeded.increment();
          LOG.warnf(
              "Account %s exceeded its %s budget of %s bytes, until %s",
              account, name, decision.knobs().bytes(), decision.windowEnd());
        });
  }
}
