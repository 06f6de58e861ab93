package io.tinyhop.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Visits a fixed set of links with wrk and {@code visits.lua}. */
final class Wrk {
  /** How long wrk stays, sending nothing, for the replies still on their way. */
  private static final Duration LAST_REPLIES = Duration.ofSeconds(3);

  /** The script's last line. {@code sentToTop} counts the visits to the most popular link. */
  record Result(
      long sentInLeadIn,
      long sent,
      long sentToTop,
      long replies,
      double seconds,
      long wrongStatus,
      long socketErrors,
      double p50Millis,
      double p99Millis) {

    long redirects() {
      return replies - wrongStatus;
    }

    double perSecond() {
      return seconds > 0 ? (redirects() - sentInLeadIn) / seconds : 0;
    }

    long unanswered() {
      return Math.abs(sent - replies);
    }

    boolean faultless() {
      return replies > 0 && wrongStatus + socketErrors + unanswered() == 0;
    }
  }

  /** A load that has begun. */
  record Run(Process process) {
    Result await() throws IOException, InterruptedException {
      List<String> output = process.inputReader(StandardCharsets.UTF_8).readAllLines();
      if (process.waitFor() != 0) {
        throw new IOException("wrk failed: " + output);
      }
      return new ObjectMapper().readValue(output.getLast(), Result.class);
    }
  }

  private final Path script;
  private final Path visits;
  private final Options options;

  /** {@code codes} run from the most popular link to the least. */
  Wrk(Path scratch, List<String> codes, Options options) throws IOException {
    this.options = options;
    script = scriptIn(scratch, "visits.lua");
    visits = Files.createTempDirectory(scratch, "visits");
    Visitors visitors = Visitors.draw();
    Files.writeString(visits.resolve("codes"), String.join("\t", codes));
    Files.writeString(visits.resolve("headers"), String.join("\t", visitors.headers()));
    Files.writeString(visits.resolve("addresses"), String.join("\t", visitors.addresses()));
    Files.writeString(visits.resolve("host"), "");
  }

  /** The visits name this domain, and take turns with the cookies of these sessions, if any. */
  void aimAt(String host, List<String> tokens) throws IOException {
    Files.writeString(visits.resolve("host"), host);
    if (!tokens.isEmpty()) {
      List<String> headers = Visitors.draw().headers();
      Files.writeString(
          visits.resolve("headers"),
          IntStream.range(0, headers.size())
              .mapToObj(
                  n ->
                      "%sCookie: tinyhop_session=%s\r\n"
                          .formatted(headers.get(n), tokens.get(n % tokens.size())))
              .collect(Collectors.joining("\t")));
    }
  }

  Run warmUp(URI address, Duration length) throws IOException {
    return start(address, Duration.ZERO, length, "warm-up");
  }

  Run measure(URI address, Duration length) throws IOException {
    return measure(address, Duration.ZERO, length);
  }

  Run measure(URI address, Duration leadIn, Duration length) throws IOException {
    return start(address, leadIn, length, "measure");
  }

  static Run create(Path scratch, URI address, String token, Options options, Duration length)
      throws IOException {
    return start(scriptIn(scratch, "creates.lua"), address, 1, options, length, List.of(token));
  }

  private static Path scriptIn(Path scratch, String name) throws IOException {
    try (var source = Objects.requireNonNull(Wrk.class.getResourceAsStream(name))) {
      return Files.write(scratch.resolve(name), source.readAllBytes());
    }
  }

  private Run start(URI address, Duration leadIn, Duration length, String mode) throws IOException {
    return start(
        script,
        address,
        options.threads(),
        options,
        leadIn.plus(length).plus(LAST_REPLIES),
        List.of(
            visits.toString(),
            String.valueOf(leadIn.toSeconds()),
            String.valueOf(length.toSeconds()),
            mode));
  }

  private static Run start(
      Path script,
      URI address,
      int threads,
      Options options,
      Duration length,
      List<String> arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Toolchain.program("wrk").toString(),
                "--threads=" + threads,
                "--connections=" + options.connections(),
                "--duration=" + length.toSeconds(),
                "--timeout=10",
                "--script=" + script,
                address.toString(),
                "--"));
    command.addAll(arguments);
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String firstLine = process.inputReader(StandardCharsets.UTF_8).readLine();
    if (!"started".equals(firstLine)) {
      process.destroy();
      throw new IOException("wrk did not start: " + firstLine);
    }
    return new Run(process);
  }
}
