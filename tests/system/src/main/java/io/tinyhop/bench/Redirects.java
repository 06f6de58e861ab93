package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The main load in rounds, each beside a reading of the limit and, if asked, another commit. */
final class Redirects implements Scenario {
  private static final double TARGET_RATIO = 0.33;
  private static final double TARGET_OVER_OTHER = 1.3;
  private static final int MOST_LINKS_WITH_A_TARGET = 100_000;
  private static final Duration LIMIT_LENGTH = Duration.ofSeconds(5);

  private record Contender(String name, MainLoad load, Map<String, ProcessHandle> processes) {}

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    VisitedLinks links =
        VisitedLinks.create(stack.address(), options.links(), options.isPlain(), report);
    saturate(stack, scratch, options, report, links);
    links.auditLog(report);
  }

  /** Returns the median of the redirects a second. */
  static double saturate(
      Stack stack, Path scratch, Options options, Report report, VisitedLinks links)
      throws IOException, InterruptedException {
    int count = links.codes.size();
    String name = count == 1 ? "one link" : String.format(Locale.ROOT, "%,d links", count);
    var agents = UserAgents.load();
    report.progress("User-Agents: %d, %s", agents.headers().size(), agents.origin());
    try (var ours = new MainLoad(stack.address(), links, scratch, options)) {
      var first = new Contender(name, ours, ResourceMeter.processesOf(stack));
      if (options.against().isEmpty()) {
        compare(stack, scratch, options, report, List.of(first));
      } else {
        report.progress("Building and starting %s", options.against());
        try (var other = new OtherCommit(options.against(), scratch, stack.serviceSettings());
            var theirs =
                new MainLoad(
                    other.address(),
                    VisitedLinks.create(other.address(), count, options.isPlain(), report),
                    scratch,
                    options)) {
          compare(
              stack,
              scratch,
              options,
              report,
              List.of(first, new Contender(options.against(), theirs, other.processes())));
          report.compare(
              options.against(),
              Ratios.of(ours.rates, theirs.rates),
              options.isPlain() ? 1 : TARGET_OVER_OTHER);
        }
      }
      return ours.medianRate();
    }
  }

  private static void compare(
      Stack stack, Path scratch, Options options, Report report, List<Contender> contenders)
      throws IOException, InterruptedException {
    Contender ours = contenders.getFirst();
    // The other commit's figures are shown, but it has no targets to meet.
    Function<Contender, Report> reportOf =
        contender -> contender.equals(ours) ? report : report.aside();
    report.begin(ours.name());
    for (Contender contender : contenders) {
      contender.load().warmUp(reportOf.apply(contender));
    }
    List<Double> limits = new ArrayList<>();
    for (int round = 1; round <= options.rounds(); round++) {
      report.section("Round " + round);
      limits.add(measureLimit(stack, scratch, ours.load().wrk, report));
      for (Contender contender : round % 2 == 1 ? contenders : contenders.reversed()) {
        report.progress(" %s", contender.name());
        contender.load().turn(contender.processes(), reportOf.apply(contender));
      }
    }
    report.section("Medians, with the range of the rounds");
    for (Contender contender : contenders) {
      report.figure(
          contender.name(),
          "%,.0f/s, %s of the limit",
          contender.load().medianRate(),
          Ratios.of(contender.load().rates, limits));
    }
    int links = ours.load().links.codes.size();
    if (links <= MOST_LINKS_WITH_A_TARGET && !options.isPlain()) {
      report.target(
          "at least " + TARGET_RATIO + " of the limit",
          Ratios.of(ours.load().rates, limits).median() >= TARGET_RATIO);
    }
  }

  private static double measureLimit(Stack stack, Path scratch, Wrk wrk, Report report)
      throws IOException, InterruptedException {
    try (var nginx = new BareNginx(stack, scratch, null)) {
      Wrk.Result limit = wrk.measure(nginx.address(), Duration.ofSeconds(1), LIMIT_LENGTH).await();
      if (!limit.faultless()) {
        throw new IOException("Bare Nginx failed some visits: " + limit);
      }
      report.figure("limit/s", "%,.0f", limit.perSecond());
      return limit.perSecond();
    }
  }
}
