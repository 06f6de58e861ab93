package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import java.nio.file.Path;
import java.time.Duration;

/** The memory of a stack that has no data and no work. */
final class AtRest implements Scenario {
  private static final int MOST_MEGABYTES = 750;
  private static final Duration SETTLING = Duration.ofSeconds(45);

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws InterruptedException {
    report.begin("at rest");
    Thread.sleep(SETTLING);
    double total = 0;
    for (var process : ResourceMeter.processesOf(stack).entrySet()) {
      double megabytes = ResourceMeter.proportionalMegabytes(process.getValue());
      report.figure(process.getKey(), "%,4.0f MB", megabytes);
      total += megabytes;
    }
    report.figure("the whole stack", "%,4.0f MB of PSS", total);
    report.target("at most " + MOST_MEGABYTES + " MB", total > 0 && total <= MOST_MEGABYTES);
  }
}
