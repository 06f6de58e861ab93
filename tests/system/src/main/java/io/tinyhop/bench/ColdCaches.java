package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Full load from the moment that redirect-service starts, with Redis warm and then empty. */
final class ColdCaches {
  private static final Duration LENGTH = Duration.ofSeconds(10);

  private ColdCaches() {}

  static void measure(Stack stack, Path scratch, Options options, Report report, VisitedLinks links)
      throws IOException, InterruptedException {
    var wrk = new Wrk(scratch, links.codes, options);
    for (boolean redisIsWarm : List.of(true, false)) {
      report.begin(redisIsWarm ? "memory cold, Redis warm" : "caches cold");
      stack.stop("redirect-service");
      if (!redisIsWarm) {
        emptyRedis(stack);
      }
      stack.start("redirect-service");
      Wrk.Result visits = wrk.measure(stack.address(), LENGTH).await();
      links.record(visits.redirects(), visits.sentToTop());
      report.figure(
          "redirects/s",
          "%,.0f, p50 %.1f ms, p99 %.1f ms",
          visits.perSecond(),
          visits.p50Millis(),
          visits.p99Millis());
      report.require("every visit redirected", visits.faultless());
    }
    links.audit(Instant.now(), report);
  }

  private static void emptyRedis(Stack stack) throws IOException, InterruptedException {
    var flush =
        new ProcessBuilder(
            Toolchain.program("redis-cli").toString(),
            "-e",
            "-p",
            "" + stack.port("redis-cache"),
            "FLUSHALL");
    if (flush.start().waitFor() != 0) {
      throw new IOException("Redis was not emptied");
    }
  }
}
