package io.tinyhop.link.adapters.limits;

import io.tinyhop.limits.AccountBudgets;
import io.tinyhop.limits.Budget;
import io.tinyhop.limits.LimitsRedis;
import io.tinyhop.stores.RedisUnavailableException;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jboss.logging.Logger;

/** Charges an account for the bodies that it sends, and for the replies to its reads. */
@Singleton
public class BudgetMeter {

  private static final Logger LOG = Logger.getLogger(BudgetMeter.class);

  private final AccountBudgets budgets;
  private final LimitsRedis redis;

  /** Each account's latest charge that has not reached Redis yet. */
  private final Map<String, CompletableFuture<Void>> charging = new ConcurrentHashMap<>();

  BudgetMeter(AccountBudgets budgets, LimitsRedis redis) {
    this.budgets = budgets;
    this.redis = redis;
  }

  /**
   * Throws when the budget is spent. {@code length} is a write's, if that is known before it is
   * read.
   */
  public void meter(RoutingContext context, String account, boolean writes, OptionalLong length) {
    if (!redis.limitsAreOn()) {
      return;
    }
    CompletableFuture<Void> earlier = charging.get(account);
    if (earlier != null) {
      earlier.join();
    }
    if (!writes) {
      budgets.check(budgets.reads(), account);
      chargeAtEnd(context, budgets.reads(), account, context.response()::bytesWritten, 0);
    } else if (length.isEmpty()) {
      budgets.check(budgets.writes(), account);
      chargeAtEnd(context, budgets.writes(), account, context.request()::bytesRead, 0);
    } else if (budgets.take(budgets.writes(), account, length.getAsLong())) {
      // A refused request stores nothing, so it gets its bytes back.
      chargeAtEnd(context, budgets.writes(), account, () -> 0, -length.getAsLong());
    }
  }

  private void chargeAtEnd(
      RoutingContext context,
      Budget budget,
      String account,
      LongSupplier ifServed,
      long ifRefused) {
    context.addEndHandler(
        _ -> {
          long bytes = context.response().getStatusCode() < 400 ? ifServed.getAsLong() : ifRefused;
          if (bytes != 0) {
            var charge = new CompletableFuture<Void>();
            charging.put(account, charge);
            Thread.startVirtualThread(
                () -> {
                  try {
                    budget.charge(account, bytes);
                  } catch (RedisUnavailableException e) {
                    LOG.debugf(e, "%d bytes were not charged", bytes);
                  } finally {
                    charging.remove(account, charge);
                    charge.complete(null);
                  }
                });
          }
        });
  }
}
