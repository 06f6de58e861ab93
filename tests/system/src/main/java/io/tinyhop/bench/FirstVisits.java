package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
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
    Certificate certificate = Certificate.writeInto(scratch);
    var visits = new TlsVisits(new PacedVisits(stack.address(), links.codes));
    int port = Ports.free();
    var settings = new HashMap<>(stack.settings());
    settings.put("TINYHOP_TLS_PORT", String.valueOf(port));
    settings.put("TINYHOP_TLS_CERTIFICATE_FILE", certificate.chain().toString());
    settings.put("TINYHOP_TLS_KEY_FILE", certificate.key().toString());
    try (var bare = new BareNginx(stack, scratch, certificate)) {
      visits.run(bare.address().getPort(), options.connections(), options.warmUp().dividedBy(2));
      var turns = new Turns(stack, bare, visits, links, options, report);
      report.begin("your own certificate");
      turns.take(settings, port);
      // Only the gateway hears of it, so nothing is ordered. It picks a file by each visit's name.
      settings.put("TINYHOP_ACME_EMAIL", "bench@" + TlsVisits.HOST);
      report.begin("automatic certificates");
      turns.take(settings, port);
    }
    Instant ended = Instant.now();
    stack.stop("gateway");
    stack.start("gateway");
    report.begin("both");
    report.require("every visit redirected", visits.wereAllRedirected());
    report.require("every handshake was a full one", visits.wereAllHandshakesFull());
    links.awaitCounted();
    links.audit(ended, report);
  }

  private record Turns(
      Stack stack,
      BareNginx bare,
      TlsVisits visits,
      VisitedLinks links,
      Options options,
      Report report) {
    void take(Map<String, String> gatewaySettings, int port) {
      stack.stop("gateway");
      stack.with(gatewaySettings).start("gateway");
      List<Double> ours = new ArrayList<>();
      List<Double> bares = new ArrayList<>();
      for (int round = 1; round <= options.rounds(); round++) {
        links.record(visits.run(port, options.connections(), LEAD_IN), 0);
        var meter = ResourceMeter.ofOnly(ResourceMeter.processesOf(stack));
        long served = visits.run(port, options.connections(), options.length());
        ours.add(served / meter.cpuSeconds());
        links.record(served, 0);
        if (round == options.rounds()) {
          meter.reportTo(report);
        }
        meter = ResourceMeter.ofOnly(Map.of("nginx", bare.process()));
        bares.add(
            visits.run(
                    bare.address().getPort(), options.connections(), options.length().dividedBy(2))
                / meter.cpuSeconds());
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
    }
  }
}
