package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
import io.tinyhop.stacks.SelfSigned;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a visit costs the servers when it brings a TLS handshake of its own. */
final class FirstVisits implements Scenario {
  private static final double TARGET_RATIO = 0.85;

  /** As long as a window of counting, so that a turn pays for as much as it causes. */
  private static final Duration LEAD_IN = Duration.ofSeconds(5);

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    VisitedLinks links = VisitedLinks.create(stack.address(), options.links(), report);
    // Handshakes are too slow to fill the caches and have the services' code compiled.
    try (var load = new MainLoad(stack.address(), links, scratch, options)) {
      load.warmUp(report);
    }
    var tls =
        SelfSigned.write(
            TlsVisits.HOST, Ports.HOST, scratch.resolve("key.pem"), scratch.resolve("chain.pem"));
    int port = Ports.free();
    var visits =
        new TlsVisits(new PacedVisits(stack.address(), links.codes), options.connections());
    var settings = new HashMap<>(stack.settings());
    settings.put("TINYHOP_TLS_PORT", String.valueOf(port));
    settings.put("TINYHOP_TLS_CERTIFICATE_FILE", tls.certificate().toString());
    settings.put("TINYHOP_TLS_KEY_FILE", tls.key().toString());
    try (var bare = new BareNginx(stack, scratch, tls)) {
      visits.run(bare.address().getPort(), options.warmUp().dividedBy(2));
      for (boolean isAutomatic : List.of(false, true)) {
        report.begin(isAutomatic ? "automatic certificates" : "your own certificate");
        if (isAutomatic) {
          // Only the gateway hears of it, so nothing is ordered. It picks a file by each name.
          settings.put("TINYHOP_ACME_EMAIL", "bench@" + TlsVisits.HOST);
        }
        stack.stop("gateway");
        stack.with(settings).start("gateway");
        links.record(compare(stack, port, bare, visits, options, report), 0);
      }
    }
    Instant ended = Instant.now();
    stack.stop("gateway");
    stack.start("gateway");
    report.begin("both");
    visits.reportTo(report);
    links.awaitCounted();
    links.audit(ended, report);
  }

  /** Returns the visits that the stack redirected. */
  private static long compare(
      Stack stack, int port, BareNginx bare, TlsVisits visits, Options options, Report report) {
    List<Double> ours = new ArrayList<>();
    List<Double> bares = new ArrayList<>();
    long redirected = 0;
    for (int round = 1; round <= options.rounds(); round++) {
      redirected += visits.run(port, LEAD_IN);
      var meter = ResourceMeter.ofOnly(ResourceMeter.processesOf(stack));
      long served = visits.run(port, options.length());
      ours.add(served / meter.cpuSeconds());
      redirected += served;
      if (round == options.rounds()) {
        meter.reportTo(report);
      }
      meter = ResourceMeter.ofOnly(Map.of("nginx", bare.process()));
      bares.add(
          visits.run(bare.address().getPort(), options.length().dividedBy(2)) / meter.cpuSeconds());
      report.figure(
          "round " + round,
          "%,.0f for each second of CPU, at %,d/s; bare Nginx %,.0f",
          ours.getLast(),
          served / options.length().toSeconds(),
          bares.getLast());
    }
    Ratios ratios = Ratios.of(ours, bares);
    report.figure("ratio", "%s", ratios);
    report.target("at least " + TARGET_RATIO + " of bare Nginx", ratios.median() >= TARGET_RATIO);
    return redirected;
  }
}
