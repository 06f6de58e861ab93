package io.tinyhop.bench;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Visits at full speed with creates beside them, on one stack. */
final class MainLoad implements AutoCloseable {
  /** As long as the longest window of counting, so that a turn pays for as much as it causes. */
  private static final Duration LEAD_IN = Duration.ofSeconds(20);

  final URI address;
  final VisitedLinks links;
  final Wrk wrk;
  final PacedCreates creates;
  final List<Double> rates = new ArrayList<>();

  private final Options options;
  private final Receiver receiver = new Receiver("\"shortUrl\"");
  private final boolean hasWebhook;
  private final List<Wrk.Result> runs = new ArrayList<>();

  MainLoad(URI address, VisitedLinks links, Path scratch, Options options) throws IOException {
    this.address = address;
    this.links = links;
    this.options = options;
    wrk = new Wrk(scratch, links.codes, options);
    // A second account, so that the audit has only the visited links to sum.
    Account creator = new Client(address).newAccount();
    creates = new PacedCreates(address, creator);
    // Release 1 has no webhooks.
    hasWebhook =
        !options.isPlain()
            && receiver.subscribe(creator.client(), "link.created").expect(200, 201, 404).status()
                != 404;
  }

  void warmUp(Report report) throws IOException, InterruptedException {
    report.progress("Visiting each link, and warming up for %d s", options.warmUp().toSeconds());
    long firstVisits = new PacedVisits(address, links.codes).visitEach();
    links.record(firstVisits, 1);
    report.require("every link's first visit redirected", firstVisits == links.codes.size());
    Wrk.Run warming = wrk.warmUp(address, options.warmUp());
    creates.run(options.warmUp());
    finish(warming);
    links.awaitCounted();
  }

  /** Returns once its clicks are counted, so that it takes nothing from the next turn. */
  void turn(Map<String, ProcessHandle> processes, Report report)
      throws IOException, InterruptedException {
    Duration leadIn = Stream.of(LEAD_IN, options.length()).min(Duration::compareTo).orElseThrow();
    Wrk.Run visiting = wrk.measure(address, leadIn, options.length());
    Instant ends = Instant.now().plus(leadIn).plus(options.length());
    creates.run(leadIn);
    var meter = ResourceMeter.of(processes);
    meter.watch("wrk", List.of(visiting.process().toHandle()));
    OpenLoop.Result created = creates.run(Duration.between(Instant.now(), ends).plusMillis(500));
    boolean isLast = rates.size() == options.rounds() - 1;
    if (isLast) {
      meter.reportTo(report);
    }
    Wrk.Result visits = finish(visiting);
    rates.add(visits.perSecond());
    report.figure(
        "redirects/s",
        "%,.0f, p50 %.2f ms, p99 %.2f ms",
        visits.perSecond(),
        visits.p50Millis(),
        visits.p99Millis());
    if (isLast) {
      links.audit(ends, report);
      creates.reportTo(report, created);
      reportFaults(report);
    } else {
      links.awaitCounted();
    }
  }

  Wrk.Result finish(Wrk.Run run) throws IOException, InterruptedException {
    Wrk.Result visits = run.await();
    runs.add(visits);
    links.record(visits.redirects(), visits.sentToTop());
    return visits;
  }

  double medianRate() {
    return rates.stream().sorted().toList().get((rates.size() - 1) / 2);
  }

  private void reportFaults(Report report) {
    report.figure(
        "visits' errors",
        "%,d wrong status, %,d socket, %,d unanswered",
        runs.stream().mapToLong(Wrk.Result::wrongStatus).sum(),
        runs.stream().mapToLong(Wrk.Result::socketErrors).sum(),
        runs.stream().mapToLong(Wrk.Result::unanswered).sum());
    report.require("every visit redirected", runs.stream().allMatch(Wrk.Result::faultless));
    if (hasWebhook) {
      report.figure("to the webhook", "%,d of %,d new links", receiver.received(), creates.made());
      report.require("the webhook got every new link", receiver.received() >= creates.made());
    }
  }

  @Override
  public void close() throws IOException {
    receiver.close();
  }
}
