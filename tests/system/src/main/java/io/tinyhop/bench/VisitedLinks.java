package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Parallel;
import io.tinyhop.servers.Waiting;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One account's links, from the most popular to the least, and the visits that they have had. */
final class VisitedLinks {
  private static final int CREATES_AT_ONCE = 64;
  private static final List<Map<String, Object>> RULES =
      List.of(
          Map.of("when", Map.of("systems", List.of("iOS")), "url", "https://apps.example/ios"),
          Map.of(
              "when", Map.of("systems", List.of("Android")), "url", "https://apps.example/android"),
          Map.of(
              "when",
              Map.of("countries", List.of("AT", "CH", "DE")),
              "url",
              "https://example.com/de"));

  final Client owner;
  final List<String> codes;
  private long served;
  private long servedByTop;

  VisitedLinks(Client owner, List<String> codes) {
    this.owner = owner;
    this.codes = codes;
  }

  /** Every tenth has rules, unless the stack is of a release that has none. */
  static VisitedLinks create(URI gateway, int count, Report report) {
    return create(gateway, count, /* isPlain= */ false, report);
  }

  static VisitedLinks create(URI gateway, int count, boolean isPlain, Report report) {
    Client owner = new Client(gateway).newAccount().client();
    boolean takesRules =
        !isPlain
            && new Client(gateway)
                    .newAccount()
                    .client()
                    .tryCreate(Map.of("url", Destinations.numbered(0), "rules", RULES))
                    .status()
                == 201;
    report.progress("%nCreating links: %,d, %s with rules", count, takesRules ? "a tenth" : "none");
    return new VisitedLinks(
        owner,
        Parallel.map(
            count,
            CREATES_AT_ONCE,
            i ->
                owner
                    .create(
                        takesRules && i % 10 == 4
                            ? Map.of("url", Destinations.numbered(i), "rules", RULES)
                            : Map.of("url", Destinations.numbered(i)))
                    .code()));
  }

  /** These links and more, which are imported because that is quicker. */
  VisitedLinks grownTo(int count, Path scratch, Report report) throws IOException {
    report.progress("%nImporting links, up to %,d", count);
    List<String> added =
        IntStream.range(codes.size(), count)
            .mapToObj(i -> "x" + Integer.toUnsignedString(i * 0x9E3779B1, 36))
            .toList();
    Iterable<String> rows =
        () ->
            IntStream.range(-1, added.size())
                .mapToObj(
                    i ->
                        i < 0
                            ? "code\turl"
                            : added.get(i) + "\t" + Destinations.numbered(codes.size() + i))
                .iterator();
    var imports = new Imports(owner);
    imports.awaitEnd(
        imports.start(
            "",
            HttpRequest.BodyPublishers.ofFile(
                Files.write(scratch.resolve("more-links.tsv"), rows))));
    var grown = new VisitedLinks(owner, Stream.concat(codes.stream(), added.stream()).toList());
    grown.record(served, servedByTop);
    return grown;
  }

  void record(long redirects, long toTop) {
    served += redirects;
    servedByTop += toTop;
  }

  void awaitCounted() {
    Waiting.until(Duration.ofMinutes(3), () -> ClickAudit.accountTotal(owner) >= served);
  }

  void audit(Instant loadEnded, Report report) throws InterruptedException {
    ClickAudit.await(owner, codes, servedByTop, served, loadEnded).reportTo(report);
  }

  void auditLog(Report report) throws IOException, InterruptedException {
    long logged = owner.countLines("/api/clicks?format=csv") - 1;
    report.figure("in the log", "%,d", logged);
    report.require("the log holds as many clicks as were served", logged == served);
  }
}
