package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Parallel;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One account's links, from the most popular to the least, and the visits that they have had. */
final class VisitedLinks {
  private static final int CREATES_AT_ONCE = 64;

  final Client owner;
  final List<String> codes;
  private long served;
  private long servedByTop;

  VisitedLinks(Client owner, List<String> codes) {
    this.owner = owner;
    this.codes = codes;
  }

  static VisitedLinks create(Stack stack, int count, Report report) {
    Client owner = new Client(stack.address()).newAccount().client();
    report.progress("%nCreating links: %,d", count);
    return new VisitedLinks(
        owner,
        Parallel.map(count, CREATES_AT_ONCE, i -> owner.create(Destinations.numbered(i)).code()));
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

  void audit(Instant loadEnded, Report report) throws InterruptedException {
    ClickAudit.await(owner, codes, servedByTop, served, loadEnded).reportTo(report);
  }

  void auditLog(Report report) throws IOException, InterruptedException {
    long logged = owner.countLines("/api/clicks?format=csv") - 1;
    report.figure("in the log", "%,d", logged);
    report.target("the log holds as many clicks as were served", logged == served);
  }
}
