package io.tinyhop.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The options and overlays of the Docker files, which the checks on an engine do not try. */
class DeploymentFilesTest {
  static List<Container> compose() throws IOException {
    return Container.in("compose.yml");
  }

  static List<Container> stack() throws IOException {
    return Container.in("stack.yml");
  }

  static List<Container> shardedStack() throws IOException {
    return Container.in("stack.yml", "stack.sharded.yml");
  }

  @Test
  void composeNeedsNoSetUpAndPublishesOnlyTheGatewayOnLoopback() throws Exception {
    JsonNode services = composeConfig(Map.of());

    assertThat(services.findValues("ports")).hasSize(1);
    assertThat(services.at("/gateway/ports").findValuesAsText("host_ip")).containsOnly("127.0.0.1");
    assertThat(services.at("/gateway/ports").findValuesAsText("published")).containsExactly("8080");
    assertThat(services.at("/gateway/ports/0/published").asText()).isEqualTo("8080");
  }

  @Test
  void shortLinksFollowThePortThatComposePublishes() throws Exception {
    JsonNode services = composeConfig(Map.of("TINYHOP_PORT", "8123"));

    assertThat(services.at("/gateway/ports/0/published").asText()).isEqualTo("8123");
    assertThat(services.at("/link-service/environment/TINYHOP_BASE_URL").asText())
        .isEqualTo("http://localhost:8123");
  }

  @Test
  void composeMountsTheFilesThatSettingsName() throws Exception {
    JsonNode services =
        composeConfig(
            Map.of(
                "TINYHOP_TLS_CERTIFICATE_FILE",
                "/host/chain",
                "TINYHOP_TLS_KEY_FILE",
                "/host/key",
                "TINYHOP_COUNTRY_DATABASE",
                "/host/countries"));

    assertThat(services.at("/gateway/ports/1/published").asText()).isEqualTo("8443");
    assertMounted(services.get("gateway"), "TINYHOP_TLS_CERTIFICATE_FILE", "/host/chain");
    assertMounted(services.get("gateway"), "TINYHOP_TLS_KEY_FILE", "/host/key");
    assertMounted(services.get("counter-worker"), "TINYHOP_COUNTRY_DATABASE", "/host/countries");
    assertMounted(services.get("redirect-service"), "TINYHOP_COUNTRY_DATABASE", "/host/countries");
  }

  private static void assertMounted(JsonNode service, String setting, String source) {
    assertThat(service.get("volumes"))
        .filteredOn(volume -> volume.get("target").equals(service.at("/environment/" + setting)))
        .extracting(volume -> volume.get("source").asText())
        .containsExactly(source);
  }

  @Test
  void everyDeployCommandKeepsTheStoresImagesAndPassesTheRegistrysLogin() throws IOException {
    var commands = new ArrayList<String>();
    for (String folder : List.of("docs", "deploy")) {
      try (Stream<Path> files = Files.list(Checkout.root().resolve(folder))) {
        for (Path file : files.filter(path -> path.toString().matches(".*\\.(md|yml)")).toList()) {
          Files.readAllLines(file).stream()
              .filter(line -> line.contains("docker stack deploy "))
              .forEach(commands::add);
        }
      }
    }
    assertThat(commands)
        .hasSizeGreaterThan(2)
        .allSatisfy(
            command ->
                assertThat(command).contains("--with-registry-auth", "--resolve-image changed"));
  }

  @Test
  void theImagesHaveTheMongoDbThatTheTestsRun() throws IOException {
    String series =
        SettingNames.matches(
                Pattern.compile("mongodb=(\\d+\\.\\d+)"),
                Files.readString(Container.inDeployFolder("environment-mongodb.yml")))
            .iterator()
            .next();

    assertThat(
            Stream.concat(compose().stream(), shardedStack().stream())
                .filter(container -> container.name().startsWith("mongo")))
        .extracting(container -> container.text("/image"))
        .containsOnly("${TINYHOP_MONGODB_IMAGE:-mongo:" + series + "}");
  }

  @Test
  void swarmAcceptsTheOverlays() throws Exception {
    try {
      output(Map.of(), "docker", "--version");
    } catch (IOException e) {
      abort("There is no docker client to check the stack with");
    }
    var settings = Map.of("TINYHOP_BASE_URL", "https://hop.example");

    assertThat(
            output(
                settings,
                "docker",
                "stack",
                "config",
                "-c",
                "deploy/stack.yml",
                "-c",
                "deploy/stack.sharded.yml"))
        .contains("--shardsvr", "name: tinyhop_mongodb_sharded_url")
        .doesNotContain("name: tinyhop_mongodb_url");
    var automatic =
        Map.of("TINYHOP_BASE_URL", "https://hop.example", "TINYHOP_ACME_EMAIL", "ops@hop.example");
    assertThat(
            output(
                automatic,
                "docker",
                "stack",
                "config",
                "-c",
                "deploy/stack.yml",
                "-c",
                "deploy/stack.acme.yml"))
        .contains(
            "TINYHOP_TLS_CERTIFICATE_FILE: /dev/null",
            "source: gateway_secret",
            "source: mongodb_url")
        .doesNotContain("tinyhop-tls-");
  }

  @Test
  void swarmNeverReplacesAServiceForAnotherServersFailure() throws IOException {
    assertThat(stack())
        .filteredOn(container -> SettingNames.SERVICES.contains(container.name()))
        .hasSameSizeAs(SettingNames.SERVICES)
        .allSatisfy(
            service ->
                assertThat(service.definition().at("/healthcheck/test").toString())
                    .contains("/q/health/live"));
  }

  @ParameterizedTest
  @MethodSource("shardedStack")
  void everySecretFileThatAContainerReadsIsMountedInIt(Container container) throws IOException {
    String uses = container.environment() + " " + container.definition().path("command");

    assertThat(container.definition().path("secrets"))
        .extracting(secret -> secret.path("source").asText(secret.asText()))
        .containsAll(SettingNames.matches(Pattern.compile("/run/secrets/(\\w+)"), uses));
  }

  @Test
  void theScriptCreatesExactlyTheSecretsThatTheStackExpects() throws IOException {
    String script = Files.readString(Container.inDeployFolder("create-secrets"));
    String stack =
        Files.readString(Container.inDeployFolder("stack.yml"))
            + Files.readString(Container.inDeployFolder("stack.sharded.yml"))
            + Files.readString(Container.inDeployFolder("stack.acme.yml"));

    assertThat(SettingNames.matches(Pattern.compile("(?m)^create (\\w+)"), script))
        .isNotEmpty()
        .isEqualTo(SettingNames.matches(Pattern.compile("name: tinyhop_(\\w+)"), stack));
  }

  private static JsonNode composeConfig(Map<String, String> settings) throws Exception {
    String compose = Toolchain.program("docker-compose").toString();
    String config =
        output(settings, compose, "-f", "deploy/compose.yml", "config", "--format=json");
    return new ObjectMapper().readTree(config).required("services");
  }

  /** Fails on a warning too, since that is how Docker reports a key that it ignores. */
  private static String output(Map<String, String> settings, String... command)
      throws IOException, InterruptedException {
    var builder = new ProcessBuilder(command).directory(Checkout.root().toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("TINYHOP_"));
    builder.environment().putAll(settings);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.getErrorStream()).asString(UTF_8).isEmpty();
    assertThat(process.waitFor()).isZero();
    return output;
  }
}
