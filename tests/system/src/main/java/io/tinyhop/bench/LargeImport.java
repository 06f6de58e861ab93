package io.tinyhop.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Parallel;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/** Imports a large export while links are being followed, and exports it again. */
final class LargeImport implements Scenario {
  private static final double TARGET_OVER_OTHER = 1.5;
  private static final int REDIRECTS_PER_SECOND = 1000;

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException {
    Path file = write(scratch.resolve("short_urls.csv"), options.links());
    double rate = measure(stack.address(), ResourceMeter.processesOf(stack), file, options, report);
    if (!options.against().isEmpty()) {
      // It would go on indexing and compacting beside the other.
      stack.down();
      report.begin(options.against());
      try (var other = new OtherCommit(options.against(), scratch, stack.serviceSettings())) {
        double theirs = measure(other.address(), other.processes(), file, options, report.aside());
        report.begin("the import");
        report.compare(
            options.against(), Ratios.of(List.of(rate), List.of(theirs)), TARGET_OVER_OTHER);
      }
    }
  }

  /** Returns the rows a second. */
  private static double measure(
      URI address, Map<String, ProcessHandle> processes, Path file, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException {
    var gateway = new Client(address);
    Client visited = gateway.newAccount().client();
    var visits =
        new PacedVisits(
            address, Parallel.map(1000, 16, i -> visited.create(Destinations.numbered(i)).code()));
    visits
        .start(
            options.connections(), REDIRECTS_PER_SECOND, visit -> visit < 10 * REDIRECTS_PER_SECOND)
        .get();

    report.progress("Importing %,d rows, %,d MB", options.links(), Files.size(file) >> 20);
    Client owner = gateway.newAccount().client();
    var imports = new Imports(owner);
    var importing = new AtomicBoolean(true);
    Future<OpenLoop.Result> load =
        visits.start(options.connections(), REDIRECTS_PER_SECOND, _ -> importing.get());
    var meter = ResourceMeter.of(processes);
    long start = System.nanoTime();
    JsonNode outcome = imports.awaitEnd(imports.start("", BodyPublishers.ofFile(file)));
    double seconds = (System.nanoTime() - start) / 1e9;
    importing.set(false);
    OpenLoop.Result served = load.get();
    meter.reportTo(report);

    report.section("Import");
    report.figure("seconds", "%.0f, or %,.0f rows a second", seconds, options.links() / seconds);
    report.figure("imported", "%,d", outcome.required("imported").asLong());
    report.figure(
        "redirects meanwhile",
        "%,d, p50 %.1f ms, p99 %.1f ms, %,d errors",
        served.succeeded(),
        served.p50Millis(),
        served.p99Millis(),
        served.errors());
    start = System.nanoTime();
    long exported = owner.countLines("/api/export?format=jsonl");
    report.figure("exported", "%,d in %.0f s", exported, (System.nanoTime() - start) / 1e9);
    report.require("every row imported", outcome.required("imported").asLong() == options.links());
    report.require("every visit redirected", served.errors() == 0);
    report.require("every link exported", exported == options.links());
    return options.links() / seconds;
  }

  /** As Shlink exports it, newest first, with codes in no order and clicks on most links. */
  static Path write(Path file, int rows) throws IOException {
    Instant newest = Instant.parse("2025-01-01T00:00:00Z");
    try (var out = Files.newBufferedWriter(file)) {
      out.write("createdAt,domain,shortCode,shortUrl,longUrl,title,tags,visits\n");
      for (int i = 0; i < rows; i++) {
        String code = "x" + Integer.toUnsignedString(i * 0x9E3779B1, 36);
        out.write(
            String.join(
                ",",
                newest.minusSeconds(i * 60L).toString(),
                "localhost",
                code,
                "http://localhost/" + code,
                '"' + Destinations.numbered(i) + '"',
                "Page " + i,
                i % 3 == 0 ? "news|print" : "",
                i % 50 + "\n"));
      }
    }
    return file;
  }
}
