package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.FutureTask;

/** A service that starts into the main load. */
final class Restarts {
  private static final Duration CREATES = Duration.ofSeconds(40);
  private static final Duration START = Duration.ofSeconds(20);
  private static final int TARGET_SECONDS = 2;
  private static final int REDIRECT_RESTARTS = 3;

  private Restarts() {}

  static void measure(Stack stack, Path scratch, Options options, Report report, VisitedLinks links)
      throws IOException, InterruptedException {
    var wrk = new Wrk(scratch, links.codes, options);
    coldLinkService(stack, wrk, report, links);
    redirectService(stack, report);
  }

  /** The creates begin with its first healthy answer. */
  private static void coldLinkService(Stack stack, Wrk wrk, Report report, VisitedLinks links)
      throws IOException, InterruptedException {
    report.begin("a cold link-service");
    var creates = new PacedCreates(stack.address(), new Client(stack.address()).newAccount());
    stack.stop("link-service");
    Wrk.Run visiting = wrk.measure(stack.address(), START.plus(CREATES));
    long start = System.nanoTime();
    stack.start("link-service");
    report.figure("healthy after", "%.1f s", (System.nanoTime() - start) / 1e9);
    OpenLoop.Result created = creates.run(CREATES);
    Wrk.Result visits = visiting.await();
    links.record(visits.redirects(), visits.sentToTop());
    report.figure("redirects/s", "%,.0f", visits.perSecond());
    creates.reportTo(report, created);
    links.audit(Instant.now(), report);
  }

  /** From its launch to the first redirect through the gateway, with the creates going on. */
  private static void redirectService(Stack stack, Report report)
      throws IOException, InterruptedException {
    report.begin("redirect-service restarted");
    VisitedLinks link = VisitedLinks.create(stack.address(), 1, report);
    var visitor = new Client(stack.address());
    var creates = new PacedCreates(stack.address(), visitor.newAccount());
    double slowest = 0;
    for (int restart = 0; restart < REDIRECT_RESTARTS; restart++) {
      Thread creating =
          Thread.ofPlatform().start(new FutureTask<>(() -> creates.run(Duration.ofSeconds(6))));
      stack.stop("redirect-service");
      long start = System.nanoTime();
      stack.launch("redirect-service");
      while (visitor.visit(link.codes.getFirst()).status() != 302
          && System.nanoTime() - start < START.toNanos()) {
        Thread.sleep(10);
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      report.figure("serves after", "%.2f s", seconds);
      slowest = Math.max(slowest, seconds);
      stack.start("redirect-service");
      creating.join();
    }
    report.target("serves within " + TARGET_SECONDS + " s", slowest <= TARGET_SECONDS);
  }
}
