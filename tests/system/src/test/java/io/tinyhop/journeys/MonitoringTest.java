package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tinyhop.client.Client;
import io.tinyhop.client.Json;
import io.tinyhop.client.Reply;
import io.tinyhop.openapi.ApiDocument;
import io.tinyhop.stacks.Commands;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files in deploy/monitoring are sound, and name only what the services expose. */
class MonitoringTest extends Journey {
  private static final Path FILES = Checkout.root().resolve("deploy/monitoring");
  private static final Pattern METRIC =
      Pattern.compile("\\b((?:tinyhop|jvm|process)_\\w+)(?:\\{(\\w+=\"\\w+\")})?");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check config prometheus.yml",
        "check config prometheus-local.yml",
        "check rules alerts.yml",
        "test rules alerts-test.yml"
      })
  void prometheusAcceptsTheFiles(String arguments) throws Exception {
    promtool(arguments.split(" "));
  }

  @Test
  void everyQueryOfTheDashboardIsValid(@TempDir Path folder) throws Exception {
    var rules =
        dashboardQueries().stream()
            .distinct()
            .map(
                query ->
                    Map.of(
                        "record", "panel" + Integer.toHexString(query.hashCode()), "expr", query))
            .toList();
    Path file = folder.resolve("panels.yml");
    Files.writeString(
        file, Json.write(Map.of("groups", List.of(Map.of("name", "panels", "rules", rules)))));

    assertThat(promtool("check", "rules", file.toString())).contains(rules.size() + " rules found");
  }

  @Test
  void everyMetricInTheAlertsAndTheDashboardIsExposed() throws IOException {
    List<String> samples =
        Stream.of(
                "auth-service", "link-service", "redirect-service", "counter-worker", "expiry-job")
            .flatMap(service -> Metrics.samplesOf(stack, service))
            .toList();
    String queries = Files.readString(FILES.resolve("alerts.yml")) + dashboardQueries();

    assertThat(METRIC.matcher(queries).results())
        .hasSizeGreaterThan(20)
        .allSatisfy(
            named ->
                assertThat(samples.stream().filter(line -> line.matches(named.group(1) + "[{ ].*")))
                    .as(named.group())
                    .anyMatch(line -> line.contains(requireNonNullElse(named.group(2), ""))));
  }

  @Test
  void onePortHasEachServicesMetricsWithItsVersion() {
    var metrics =
        new Client(URI.create("http://127.0.0.1:" + stack.setting("TINYHOP_METRICS_PORT", "")))
            .withHeader("Accept", "text/plain, */*");
    Reply running = admin().get("/api/admin/version").expect(200);

    assertThat(Commands.run(Map.of(), Checkout.root() + "/tinyhop", "version"))
        .startsWith("Tinyhop " + running.text("/version") + " (commit ");
    assertThat(ApiDocument.current().root().at("/info/version").asText())
        .isEqualTo(running.text("/version"));
    for (String name :
        List.of(
            "auth-service", "link-service", "redirect-service-2", "counter-worker", "expiry-job")) {
      assertThat(metrics.get("/" + name + "/metrics").expect(200).body())
          .containsPattern("tinyhop_build_info.*version=\"" + running.text("/version"));
      assertThat(stack.log(name)).content().contains("Tinyhop " + running.text("/version"));
    }
    assertThat(metrics.get("/counter-worker/metrics").body())
        .contains("tinyhop_clicks_counted")
        .doesNotContain("tinyhop_redirects");
    metrics.get("/api/health").expect(404);
  }

  @Test
  void aFewVisitsAreTimedAndEveryApiCallIs() {
    double visitsBefore = timedVisits();
    double callsBefore = timedCalls();
    String code = owner.create(newUrl()).code();
    Client direct = anyone.at(replicas().getFirst());
    for (int visit = 0; visit < 1600; visit++) {
      direct.head("/" + code).expect(302);
    }

    // 25 are expected. Chance leaves these bounds less than once in a billion runs.
    assertThat(timedVisits() - visitsBefore).isBetween(1.0, 70.0);
    assertThat(timedCalls()).isGreaterThan(callsBefore);
  }

  private double timedVisits() {
    return Metrics.sum(stack, "redirect-service", "tinyhop_redirect_latency_seconds_count");
  }

  private double timedCalls() {
    return Metrics.sum(stack, "link-service", "tinyhop_api_latency_seconds_count{status=\"2xx\"");
  }

  private static List<String> dashboardQueries() throws IOException {
    return Json.read(Files.readString(FILES.resolve("dashboard.json"))).findValuesAsText("expr");
  }

  private static String promtool(String... arguments) throws IOException, InterruptedException {
    // conda-forge's Prometheus comes without it, so ./tinyhop cannot install it.
    assumeTrue(
        Stream.of(System.getenv("PATH").split(":", -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "promtool"))),
        "promtool is not on PATH");
    var command = new ProcessBuilder("promtool");
    command.command().addAll(List.of(arguments));
    Process process = command.directory(FILES.toFile()).redirectErrorStream(true).start();
    String output = process.inputReader(UTF_8).readAllAsString();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
