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

  private static final Duration REWARM = Duration.ofSeconds(10);

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException {
    new AtRest().run(stack, scratch, options, report);

    VisitedLinks links = VisitedLinks.create(stack.address(), options.links(), report);
    CreatesAlone.measure(stack, scratch, options, report);
    double rate = Busy.measure(stack, scratch, options, report, links);
    links.auditLog(report);
    Redirects.saturate(
        stack,
        scratch,
        options.warmingFor(REWARM),
        report,
        VisitedLinks.create(stack.address(), 1, report));
    Steady.hold(stack, links, options, report);
    ColdCaches.measure(stack, scratch, options, report, links);

    VisitedLinks million = links.grownTo(MILLION, scratch, report);

    double share =
        Redirects.saturate(stack, scratch, options.warmingFor(options.warmUp()), report, million)
            / rate;
    report.figure("share", "%.2f of the rate with %,d links", share, options.links());
    report.target("at least " + MILLION_SHARE + " of that rate", share >= MILLION_SHARE);
  }
}
