package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;

/** Every target of speed and memory, one after another on one stack. */
final class AllTargets implements Scenario {
  private static final int MILLION = 1_000_000;
  private static final double MILLION_SHARE = 0.8;
  private static final int MOST_MEGABYTES_AT_REST = 1200;
  private static final Duration REWARM = Duration.ofSeconds(10);

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException {
    long atRest = ResourceMeter.of(stack).serviceMegabytes();
    report.figure("services at rest", "%,d MB", atRest);
    report.target(
        "services under " + MOST_MEGABYTES_AT_REST + " MB at rest",
        atRest < MOST_MEGABYTES_AT_REST);

    VisitedLinks links = VisitedLinks.create(stack, options.links(), report);
    CreatesAlone.measure(stack, scratch, options, report);
    double rate = Redirects.saturate(stack, scratch, options, report, links);
    links.auditLog(report);
    Redirects.saturate(
        stack, scratch, options.warmingFor(REWARM), report, VisitedLinks.create(stack, 1, report));
    Steady.hold(stack, links, options, report);
    ColdCaches.measure(stack, scratch, options, report, links);

    VisitedLinks million = links.grownTo(MILLION, scratch, report);

    double share = Redirects.saturate(stack, scratch, options, report, million) / rate;
    report.figure("share", "%.2f of the rate with %,d links", share, options.links());
    report.target("at least " + MILLION_SHARE + " of that rate", share >= MILLION_SHARE);
  }
}
