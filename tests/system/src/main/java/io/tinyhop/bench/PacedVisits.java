package io.tinyhop.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.LongPredicate;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Visits links on a fixed timetable. */
final class PacedVisits {
  private static final int LINKS_A_ROUND = 2_000;
  private static final int FIRST_VISITS_AT_ONCE = 256;

  private final URI gateway;
  private final List<String> codes;
  private final Visitors visitors = Visitors.draw();
  private final int[] draws = new int[1 << 22];

  /** {@code codes} run from the most popular link to the least, and are drawn by Zipf's law. */
  PacedVisits(URI gateway, List<String> codes) throws IOException {
    this.gateway = gateway;
    this.codes = codes;
    double[] cumulative =
        IntStream.rangeClosed(1, codes.size()).mapToDouble(rank -> 1.0 / rank).toArray();
    Arrays.parallelPrefix(cumulative, Double::sum);
    var random = new SplittableRandom(1);
    Arrays.setAll(
        draws,
        _ -> {
          double drawn = random.nextDouble(cumulative[cumulative.length - 1]);
          return Math.min(codes.size() - 1, Math.abs(Arrays.binarySearch(cumulative, drawn) + 1));
        });
  }

  /** Returns at once. The load goes on for as long as the next visit's number is wanted. */
  Future<OpenLoop.Result> start(int connections, int perSecond, LongPredicate isWanted) {
    var loop =
        new OpenLoop(
            gateway, connections, perSecond, 302, visit -> requestOf(linkOf(visit), visit));
    var run = new FutureTask<>(() -> loop.run(isWanted));
    Thread.ofPlatform().name("paced-visits").start(run);
    return run;
  }

  /** Visits each link once, as fast as replies come, and returns how many redirected. */
  long visitEach() throws IOException {
    long redirects = 0;
    // In rounds, because a run waits only so long for what is overdue.
    for (List<byte[]> round :
        IntStream.range(0, codes.size())
            .mapToObj(link -> requestOf(link, link))
            .gather(Gatherers.windowFixed(LINKS_A_ROUND))
            .toList()) {
      redirects +=
          new OpenLoop(
                  gateway,
                  FIRST_VISITS_AT_ONCE,
                  Integer.MAX_VALUE,
                  302,
                  visit -> round.get((int) visit))
              .run(visit -> visit < round.size())
              .succeeded();
    }
    return redirects;
  }

  /** How many of a run's visits went to the most popular link. */
  long sentToTop(OpenLoop.Result run) {
    return LongStream.range(0, run.sent()).filter(visit -> linkOf(visit) == 0).count();
  }

  /** A visit after which the server closes the connection. */
  byte[] lastRequestOf(long visit) {
    return requestOf(linkOf(visit), "Connection: close\r\n" + visitors.linesOf(visit));
  }

  private byte[] requestOf(int link, long visit) {
    return requestOf(link, visitors.linesOf(visit));
  }

  private byte[] requestOf(int link, String lines) {
    return ("GET /"
            + codes.get(link)
            + " HTTP/1.1\r\nHost: "
            + gateway.getAuthority()
            + "\r\n"
            + lines)
        .getBytes(ISO_8859_1);
  }

  /** The rank, from 0, of the link that a visit goes to. */
  int linkOf(long visit) {
    return draws[(int) (visit % draws.length)];
  }
}
