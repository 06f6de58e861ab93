package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;

/** The main load, and then how fresh the counts are and how restarts go under it. */
final class Busy implements Scenario {
  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException {
    measure(
        stack,
        scratch,
        options,
        report,
        VisitedLinks.create(stack.address(), options.links(), report));
  }

  /** Returns the top speed. */
  static double measure(
      Stack stack, Path scratch, Options options, Report report, VisitedLinks links)
      throws IOException, InterruptedException, ExecutionException {
    double rate = Redirects.saturate(stack, scratch, options, report, links);
    CountAges.measure(stack.address(), links, (int) rate / 2, options, report);
    Restarts.measure(stack, scratch, options, report, links);
    return rate;
  }
}
