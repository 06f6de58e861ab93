package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The load that Tinyhop is sized for: redirects at full speed, with creates beside them. */
final class Redirects implements Scenario {

  private static final double TARGET_RATIO = 0.26;
  private static final double TARGET_RATIO_OF_ONE_LINK = 0.33;
  private static final int MOST_LINKS_WITH_A_TARGET = 100_000;
  private static final Duration LIMIT_LENGTH = Duration.ofSeconds(10);

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    VisitedLinks links = VisitedLinks.create(stack, options.links(), report);
    saturate(stack, scratch, options, report, links);
    links.auditLog(report);
  }

  /** Returns the redirects a second. */
  static double saturate(
      Stack stack, Path scratch, Options options, Report report, VisitedLinks links)
      throws IOException, InterruptedException {
    List<String> codes = links.codes;
    report.begin(
        codes.size() == 1 ? "one link" : String.format(Locale.ROOT, "%,d links", codes.size()));
    var gateway = new Client(stack.address());
    var agents = UserAgents.load();
    report.progress("User-Agents: %d, %s", agents.headers().size(), agents.origin());
    var wrk = new Wrk(scratch, codes, agents.headers(), options);
    // A second account, so that the audit has only the visited links to sum.
    var creates = new PacedCreates(stack.address(), gateway.newAccount());

    Wrk.Result limitBefore = measureLimit(stack, scratch, wrk, options, report);

    report.progress("Visiting each link");
    long firstVisits = new PacedVisits(stack.address(), codes, agents.headers()).visitEach();
    links.record(firstVisits, 1);
    report.target("every link's first visit redirected", firstVisits == codes.size());
    report.progress("Warming up for %d s", options.warmUp().toSeconds());
    Wrk.Run warming = wrk.warmUp(stack.address(), options.warmUp());
    creates.run(options.warmUp());
    Wrk.Result warmUp = warming.await();

    report.progress("Measuring for %d s", options.length().toSeconds());
    Wrk.Run measuring = wrk.measure(stack.address(), options.length());
    Instant loadEnds = Instant.now().plus(options.length());
    var meter = ResourceMeter.of(stack);
    meter.watch("wrk", List.of(measuring.process().toHandle()));
    OpenLoop.Result created = creates.run(options.length());
    meter.reportTo(report);
    Wrk.Result visits = measuring.await();

    links.record(warmUp.redirects() + visits.redirects(), warmUp.sentToTop() + visits.sentToTop());
    links.audit(loadEnds, report);
    Wrk.Result limitAfter = measureLimit(stack, scratch, wrk, options, report);

    reportRedirects(report, codes.size(), warmUp, visits, limitBefore, limitAfter);
    creates.reportTo(report, created);
    return visits.perSecond();
  }

  private static Wrk.Result measureLimit(
      Stack stack, Path scratch, Wrk wrk, Options options, Report report)
      throws IOException, InterruptedException {
    long workers = stack.process("gateway").orElseThrow().children().count();
    Duration length = Stream.of(options.length(), LIMIT_LENGTH).min(Duration::compareTo).get();
    report.progress("Measuring bare Nginx (workers: %d) for %d s", workers, length.toSeconds());
    try (var nginx = new BareNginx(scratch, workers, stack.scheduling().gateway())) {
      return wrk.measure(nginx.address(), length).await();
    }
  }

  private static void reportRedirects(
      Report report,
      int links,
      Wrk.Result warmUp,
      Wrk.Result visits,
      Wrk.Result before,
      Wrk.Result after) {
    // Noise only ever lowers the limit, which would flatter the ratio.
    double ratio = visits.perSecond() / Math.max(before.perSecond(), after.perSecond());
    List<Wrk.Result> runs = List.of(warmUp, visits, before, after);
    report.section("Redirects");
    report.figure("redirects/s", "%,.0f (warm-up %,.0f)", visits.perSecond(), warmUp.perSecond());
    report.figure("limit/s", "%,.0f before, %,.0f after", before.perSecond(), after.perSecond());
    report.figure("ratio to the limit", "%.3f", ratio);
    report.figure("latency", "p50 %.2f ms, p99 %.2f ms", visits.p50Millis(), visits.p99Millis());
    report.figure(
        "errors",
        "%,d wrong status, %,d socket, %,d unanswered",
        runs.stream().mapToLong(Wrk.Result::wrongStatus).sum(),
        runs.stream().mapToLong(Wrk.Result::socketErrors).sum(),
        runs.stream().mapToLong(Wrk.Result::unanswered).sum());
    if (links <= MOST_LINKS_WITH_A_TARGET) {
      double target = links == 1 ? TARGET_RATIO_OF_ONE_LINK : TARGET_RATIO;
      report.target("at least " + target + " of the limit", ratio >= target);
    }
    report.target("every visit redirected", runs.stream().allMatch(Wrk.Result::faultless));
  }
}
