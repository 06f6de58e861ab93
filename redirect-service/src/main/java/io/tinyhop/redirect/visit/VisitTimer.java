package io.tinyhop.redirect.visit;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Times one visit in 64, chosen at random. The others pay only for the draw. */
@Singleton
class VisitTimer {
  private static final int ONE_IN = 64;

  private static final Duration[] BUCKETS =
      LongStream.of(100, 1000, 5000, 25_000, 100_000, 500_000, 2_500_000)
          .mapToObj(micros -> Duration.of(micros, ChronoUnit.MICROS))
          .toArray(Duration[]::new);

  private final Timer latency;

  VisitTimer(MeterRegistry metrics) {
    latency =
        Timer.builder("tinyhop.redirect.latency")
            .description("A random sample of one visit in " + ONE_IN)
            .serviceLevelObjectives(BUCKETS)
            .register(metrics);
  }

  void sample(HttpServerRequest request) {
    if (ThreadLocalRandom.current().nextInt(ONE_IN) == 0) {
      long startedAt = System.nanoTime();
      request
          .response()
          .bodyEndHandler(_ -> latency.record(System.nanoTime() - startedAt, TimeUnit.NANOSECONDS));
    }
  }
}
