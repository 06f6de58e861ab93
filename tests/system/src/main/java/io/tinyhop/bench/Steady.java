package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The design load on a fixed timetable, for long enough to show a backlog or a leak. */
final class Steady implements Scenario {
  static final Duration LENGTH = Duration.ofMinutes(5);
  static final int DESIGN_RATE = 20_000;
  private static final int TARGET_P99_MILLIS = 10;
  private static final double MOST_GROWTH = 1.1;

  /** The lag rises and falls with each counting window, so two peaks differ by up to a commit. */
  private static final int MOST_LAG_GROWTH_SECONDS = 5;

  private record Sample(double lagSeconds, long megabytes) {}

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException {
    VisitedLinks links = VisitedLinks.create(stack.address(), options.links(), report);
    Redirects.saturate(stack, scratch, options, report, links);
    hold(stack, links, options, report);
  }

  static void hold(Stack stack, VisitedLinks links, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException {
    int rate = options.rate();
    report.begin(String.format(Locale.ROOT, "a fixed %,d/s", rate));
    var visits = new PacedVisits(stack.address(), links.codes);
    var creates = new PacedCreates(stack.address(), new Client(stack.address()).newAccount());
    var meter = ResourceMeter.of(stack);
    List<Sample> samples = new CopyOnWriteArrayList<>();
    Instant end = Instant.now().plus(LENGTH);
    Future<OpenLoop.Result> load =
        visits.start(options.connections(), rate, visit -> visit < rate * LENGTH.toSeconds());
    OpenLoop.Result created;
    try (var sampler = Executors.newSingleThreadScheduledExecutor()) {
      var _ =
          sampler.scheduleAtFixedRate(
              () -> samples.add(new Sample(lagOf(stack), meter.serviceMegabytes())),
              2,
              2,
              TimeUnit.SECONDS);
      created = creates.run(LENGTH);
    }
    meter.reportTo(report);
    OpenLoop.Result served = load.get();
    links.record(served.succeeded(), visits.sentToTop(served));

    // The first fifth is left out, as heaps settle.
    int fifth = samples.size() / 5;
    Sample early = peakOf(samples.subList(fifth, 2 * fifth));
    Sample late = peakOf(samples.subList(4 * fifth, samples.size()));
    report.section("Redirects");
    report.figure("redirects/s", "%,.0f, with %,d errors", served.perSecond(), served.errors());
    report.figure("latency", "p50 %.1f ms, p99 %.1f ms", served.p50Millis(), served.p99Millis());
    report.figure(
        "counting lag",
        "%.0f s in the second minute, %.0f s in the last",
        early.lagSeconds(),
        late.lagSeconds());
    report.figure(
        "services' memory",
        "%,d MB in the second minute, %,d MB in the last",
        early.megabytes(),
        late.megabytes());
    report.target(
        String.format(Locale.ROOT, "a load of at least %,d/s", DESIGN_RATE), rate >= DESIGN_RATE);
    report.target("p99 under " + TARGET_P99_MILLIS + " ms", served.p99Millis() < TARGET_P99_MILLIS);
    report.require("every visit redirected", served.errors() == 0);
    report.target("lag flat", late.lagSeconds() <= early.lagSeconds() + MOST_LAG_GROWTH_SECONDS);
    report.target("memory flat", late.megabytes() <= early.megabytes() * MOST_GROWTH);
    creates.reportTo(report, created);
    links.audit(end, report);
  }

  private static Sample peakOf(List<Sample> samples) {
    return new Sample(
        samples.stream().mapToDouble(Sample::lagSeconds).max().orElseThrow(),
        samples.stream().mapToLong(Sample::megabytes).max().orElseThrow());
  }

  private static double lagOf(Stack stack) {
    return new Client(URI.create("http://127.0.0.1:" + stack.managementPort("counter-worker")))
        .withHeader("Accept", "text/plain")
        .get("/q/metrics")
        .expect(200)
        .body()
        .lines()
        .filter(line -> line.startsWith("tinyhop_") && line.contains("lag"))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .max()
        .orElseThrow();
  }
}
