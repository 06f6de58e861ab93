package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.client.Parallel;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The load that Tinyhop is sized for: redirects at full speed, with creates beside them. */
final class Redirects implements Scenario {
  private static final double TARGET_RATIO = 0.20;
  private static final int CREATES_PER_SECOND = 200;
  private static final Duration COUNTING_DEADLINE = Duration.ofSeconds(30);
  private static final Duration LIMIT_LENGTH = Duration.ofSeconds(10);
  private static final int CREATES_AT_ONCE = 64;

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    var gateway = new Client(stack.address());
    Client owner = gateway.newAccount().client();
    List<String> codes = createLinks(owner, options.links(), report);
    var agents = UserAgents.load();
    report.progress("User-Agents: %d, %s", agents.headers().size(), agents.origin());
    var wrk = new Wrk(scratch, codes, agents.headers(), options);
    // A second account, so that the audit has only the visited links to sum.
    var creates = new PacedCreates(stack.address(), gateway.newAccount(), CREATES_PER_SECOND);

    Wrk.Result limitBefore = measureLimit(stack, scratch, wrk, options, report);

    report.progress("Warming up for %d s", options.warmUp().toSeconds());
    Wrk.Run warming = wrk.warmUp(stack.address(), options.warmUp());
    PacedCreates.Result warmUpCreates = creates.run(options.warmUp());
    Wrk.Result warmUp = warming.await();

    report.progress("Measuring for %d s", options.length().toSeconds());
    Wrk.Run measuring = wrk.measure(stack.address(), options.length());
    Instant loadEnds = Instant.now().plus(options.length());
    var meter = ResourceMeter.of(stack);
    meter.watch("wrk", List.of(measuring.process().toHandle()));
    PacedCreates.Result created = creates.run(options.length());
    meter.reportTo(report);
    Wrk.Result visits = measuring.await();

    report.progress("Waiting for the counts");
    var audit =
        ClickAudit.await(
            owner,
            codes.getFirst(),
            warmUp.sentToTop() + visits.sentToTop(),
            warmUp.redirects() + visits.redirects(),
            loadEnds);
    Wrk.Result limitAfter = measureLimit(stack, scratch, wrk, options, report);

    reportRedirects(report, warmUp, visits, limitBefore, limitAfter);
    reportCreates(report, warmUpCreates, created);
    reportClicks(report, audit);
    report.progress("Reading the click log");
    long logged = owner.countLines("/api/clicks?format=csv") - 1;
    report.figure("in the log", "%,d", logged);
    report.target("the log holds as many clicks as were counted", logged == audit.counted());
  }

  private static List<String> createLinks(Client owner, int count, Report report) {
    report.progress("Creating %,d links", count);
    long start = System.nanoTime();
    List<String> codes =
        Parallel.map(count, CREATES_AT_ONCE, i -> owner.create(Destinations.numbered(i)).code());
    report.progress("Created them at %,.0f a second", count * 1e9 / (System.nanoTime() - start));
    return codes;
  }

  private static Wrk.Result measureLimit(
      Stack stack, Path scratch, Wrk wrk, Options options, Report report)
      throws IOException, InterruptedException {
    long workers = stack.process("gateway").orElseThrow().children().count();
    Duration length = Stream.of(options.length(), LIMIT_LENGTH).min(Duration::compareTo).get();
    report.progress("Measuring bare Nginx (workers: %d) for %d s", workers, length.toSeconds());
    try (var nginx = new BareNginx(scratch, workers)) {
      return wrk.measure(nginx.address(), length).await();
    }
  }

  private static void reportRedirects(
      Report report, Wrk.Result warmUp, Wrk.Result visits, Wrk.Result before, Wrk.Result after) {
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
    report.target("at least " + TARGET_RATIO + " of the limit", ratio >= TARGET_RATIO);
    report.target("every visit redirected", runs.stream().allMatch(Wrk.Result::faultless));
  }

  private static void reportCreates(
      Report report, PacedCreates.Result warmUp, PacedCreates.Result creates) {
    List<String> failures =
        Stream.concat(warmUp.failures().stream(), creates.failures().stream()).toList();
    report.section("Creates");
    report.figure("creates/s", "%.1f", creates.perSecond());
    report.figure("latency", "p50 %.1f ms, p99 %.1f ms", creates.p50Millis(), creates.p99Millis());
    report.figure("errors", "%,d", failures.size());
    failures.stream().findFirst().ifPresent(first -> report.figure("first error", "%s", first));
    report.target(CREATES_PER_SECOND + " creates/s held", failures.isEmpty() && creates.keptPace());
  }

  private static void reportClicks(Report report, ClickAudit audit) {
    report.section("Clicks, with the warm-up's");
    report.figure("served", "%,d", audit.served());
    report.figure("counted", "%,d", audit.counted());
    report.figure(
        "after the end",
        "top link at %.1f s, all links summed at %.1f s",
        audit.topLinkAfter().toMillis() / 1e3,
        audit.summedAfter().toMillis() / 1e3);
    report.target(
        "every click counted once within " + COUNTING_DEADLINE.toSeconds() + " s",
        audit.matchedWithin(COUNTING_DEADLINE));
  }
}
