package io.tinyhop.api;

import io.vertx.core.Context;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * Lets a new process take a route's requests one at a time, and one more for each that it has
 * answered. Cold code is so slow that a crowd would use up the stores' deadlines while waiting for
 * a core. Here it waits before any deadline has begun.
 */
class SlowStart {
  private static final Duration COLD = Duration.ofMinutes(1);

  /** A request that is slow by nature, such as an export, holds another up no longer than this. */
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private final long madeAt = System.nanoTime();
  private final Map<Method, Semaphore> turns = new ConcurrentHashMap<>();

  @ServerRequestFilter(priority = Priorities.AUTHENTICATION)
  public void awaitTurn(ResourceInfo route, RoutingContext request) {
    if (System.nanoTime() - madeAt > COLD.toNanos() || Context.isOnEventLoopThread()) {
      return;
    }
    Semaphore turn = turns.computeIfAbsent(route.getResourceMethod(), _ -> new Semaphore(1, true));
    try {
      int back = turn.tryAcquire(PATIENCE.toNanos(), TimeUnit.NANOSECONDS) ? 2 : 1;
      request.addEndHandler(_ -> turn.release(back));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
