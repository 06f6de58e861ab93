package io.tinyhop.api;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.tinyhop.web.RequestId;
import io.tinyhop.web.RouteOrder;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Times every API request, and gives its log lines the request's id. */
@Singleton
class RequestWatch {
  private static final Duration[] BUCKETS =
      LongStream.of(5, 25, 100, 250, 1000, 2500)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  /** By a status's first digit. Made in advance, so that the first failure shows as a rise. */
  private final Map<Integer, Timer> timers = new HashMap<>();

  RequestWatch(MeterRegistry metrics) {
    for (int digit = 2; digit <= 5; digit++) {
      timers.put(
          digit,
          Timer.builder("tinyhop.api.latency")
              .tag("status", digit + "xx")
              .serviceLevelObjectives(BUCKETS)
              .register(metrics));
    }
  }

  void register(@Observes Router router) {
    router.route().order(RouteOrder.WATCH).handler(this::watch);
  }

  private void watch(RoutingContext context) {
    RequestId.adopt(context.request());
    long startedAt = System.nanoTime();
    context.addBodyEndHandler(
        _ ->
            requireNonNull(timers.get(Math.clamp(context.response().getStatusCode() / 100, 2, 5)))
                .record(System.nanoTime() - startedAt, TimeUnit.NANOSECONDS));
    context.next();
  }
}
