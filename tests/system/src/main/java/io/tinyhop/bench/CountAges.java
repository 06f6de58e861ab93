package io.tinyhop.bench;

import io.tinyhop.client.Client;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;

/** How long the oldest visit that the API does not show yet has waited, under a fixed load. */
final class CountAges {
  private static final Duration LENGTH = Duration.ofSeconds(45);
  private static final Duration PAUSE = Duration.ofMillis(250);

  private static final int TARGET_SECONDS = 10;

  private static final List<Integer> RANKS =
      List.of(0, 30, 60, 97, 98, 99, 500, 600, 700, 800, 900, 1000);

  /** A link, its total before the load, and the numbers of the visits that it is going to get. */
  private record Watched(String code, long before, List<Long> visits) {}

  private CountAges() {}

  static void measure(URI gateway, VisitedLinks links, int rate, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException {
    report.begin(String.format(Locale.ROOT, "half the top speed, %,d/s", rate));
    var visits = new PacedVisits(gateway, links.codes);
    var creates = new PacedCreates(gateway, new Client(gateway).newAccount());
    long planned = rate * LENGTH.toSeconds();
    List<Watched> watched =
        RANKS.stream()
            .filter(rank -> rank < links.codes.size())
            .map(
                rank ->
                    new Watched(
                        links.codes.get(rank),
                        links.owner.link(links.codes.get(rank)).allClicks(),
                        LongStream.range(0, planned)
                            .filter(visit -> visits.linkOf(visit) == rank)
                            .boxed()
                            .toList()))
            .toList();
    var start = new CompletableFuture<Long>();
    Future<OpenLoop.Result> load =
        visits.start(
            options.connections(),
            rate,
            visit -> {
              if (visit == 0) {
                start.complete(System.nanoTime());
              }
              return visit < planned;
            });
    var creating = new FutureTask<>(() -> creates.run(LENGTH));
    Thread.ofPlatform().start(creating);
    double ofAny = 0;

    while (!load.isDone()) {
      Thread.sleep(PAUSE);
      for (Watched link : watched) {
        double now = (System.nanoTime() - start.get()) / 1e9;
        int shown = (int) (links.owner.link(link.code()).allClicks() - link.before());
        double age =
            shown < link.visits().size() ? now - (double) link.visits().get(shown) / rate : 0;
        ofAny = Math.max(ofAny, age);
      }
    }
    Instant ended = Instant.now();
    OpenLoop.Result served = load.get();
    links.record(served.succeeded(), visits.sentToTop(served));
    report.figure("latency", "p50 %.1f ms, p99 %.1f ms", served.p50Millis(), served.p99Millis());
    report.figure("oldest count", "%.1f s", ofAny);
    report.target("no count older than " + TARGET_SECONDS + " s", ofAny <= TARGET_SECONDS);

    report.require("every visit redirected", served.errors() == 0);
    creates.reportTo(report, creating.get());
    links.audit(ended, report);
  }
}
