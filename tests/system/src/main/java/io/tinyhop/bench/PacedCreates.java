package io.tinyhop.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tinyhop.client.Account;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Creates new links on a fixed timetable, beside a load of visits. */
final class PacedCreates {
  private static final int PER_SECOND = 200;
  private static final int CONNECTIONS = 256;

  private final URI gateway;
  private final String token;
  private final Map<String, Long> failures = new TreeMap<>();
  private int nextDestination;
  private long made;

  PacedCreates(URI gateway, Account owner) {
    this.gateway = gateway;
    this.token = owner.token();
  }

  OpenLoop.Result run(Duration length) throws IOException {
    List<byte[]> requests =
        Stream.generate(() -> requestFor(Destinations.numbered(nextDestination++)))
            .limit(length.toSeconds() * PER_SECOND)
            .toList();
    OpenLoop.Result result =
        new OpenLoop(gateway, CONNECTIONS, PER_SECOND, 201, create -> requests.get((int) create))
            .run(create -> create < requests.size());
    result.failures().forEach((how, count) -> failures.merge(how, count, Long::sum));
    made += result.succeeded();
    return result;
  }

  long made() {
    return made;
  }

  /** The errors of earlier runs count too. */
  void reportTo(Report report, OpenLoop.Result last) {
    report.section("Creates");
    report.figure("creates/s", "%.1f", last.perSecond());
    report.figure("latency", "p50 %.1f ms, p99 %.1f ms", last.p50Millis(), last.p99Millis());
    report.figure("errors", "%s", failures.isEmpty() ? "none" : failures);
    // The last create is due at the very end, so its reply is allowed 1% of the length.
    boolean keptPace = last.overrun().compareTo(last.length().dividedBy(100)) <= 0;
    report.require("every create succeeded", failures.isEmpty());
    report.target(PER_SECOND + " creates/s held", keptPace);
  }

  private byte[] requestFor(String url) {
    String body = "{\"url\":\"" + url + "\"}";
    return String.join(
            "\r\n",
            "POST /api/links HTTP/1.1",
            "Host: " + gateway.getAuthority(),
            "Authorization: Bearer " + token,
            "Content-Type: application/json",
            "Content-Length: " + body.length(),
            "",
            body)
        .getBytes(US_ASCII);
  }
}
