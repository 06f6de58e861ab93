package io.tinyhop.journeys;

import io.tinyhop.client.Client;
import io.tinyhop.runner.Stack;
import java.net.URI;
import java.util.stream.Stream;

/** What a running service tells Prometheus. */
final class Metrics {
  private Metrics() {}

  static Stream<String> samplesOf(Stack stack, String service) {
    return new Client(URI.create("http://127.0.0.1:" + stack.managementPort(service)))
        .get("/q/metrics")
        .expect(200)
        .body()
        .lines()
        .filter(line -> !line.startsWith("#"));
  }

  /** The sum of the samples whose line starts like this. */
  static double sum(Stack stack, String service, String start) {
    return samplesOf(stack, service)
        .filter(line -> line.startsWith(start))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }
}
