package io.tinyhop.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.FreePort;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.Commands;
import io.tinyhop.stacks.Stacks;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.net.http.HttpRequest.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens what release 1.0 wrote. The samples are never written again: a later format adds its own.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FirstReleaseTest {
  private static final Path SAMPLES =
      Checkout.root().resolve("system-tests/src/test/resources/releases/1.0");
  private static final Path HOME = Checkout.root().resolve("system-tests/target/first-release");
  private static final String PASSWORD = "only-a-sample";

  private Stack stack;
  private Client anyone;

  @BeforeAll
  void restoreAndStart() throws IOException {
    org.assertj.core.util.Files.delete(HOME.toFile());
    // So that the samples outlive the usual lifetimes.
    Map<String, String> settings =
        Map.of(
            "TINYHOP_HOME",
            HOME.toString(),
            "TINYHOP_PORT",
            String.valueOf(FreePort.find()),
            "TINYHOP_LINK_LIFETIME",
            "P100Y",
            "TINYHOP_CLICK_LOG_LOCAL_TTL",
            "20000d",
            "TINYHOP_CLICK_LOG_RETENTION",
            "20000d");
    Commands.run(
        settings,
        Checkout.root().resolve("tinyhop").toString(),
        "restore",
        SAMPLES.resolve("tinyhop.backup").toString());
    stack = Stacks.in(HOME, settings);
    Path spool =
        Files.createDirectories(Path.of(stack.serviceSettings().get("TINYHOP_SPOOL_DIR"), "0"));
    try (Stream<Path> files = Files.list(SAMPLES.resolve("spool"))) {
      for (Path file : files.toList()) {
        Files.copy(file, spool.resolve(file.getFileName()));
      }
    }
    stack.up();
    anyone = new Client(stack.address());
  }

  @AfterAll
  void stop() {
    stack.down();
  }

  private Client signedIn(String username) {
    return anyone.withToken(anyone.signIn(username, PASSWORD).expect(200).text("/token"));
  }

  @Test
  void documentsLoggedClicksAndSpooledBatchesOpenWhole() {
    Client ada = signedIn("ada");

    // Three were counted and logged, and two waited in the spool.
    await().atMost(Duration.ofSeconds(30)).until(() -> ada.link("menu").clicks() == 5);
    Reply statistics = ada.get("/api/links/menu/stats?from=2026-12-01&to=2026-12-31");
    assertThat(statistics.json().get("referrers"))
        .hasToString("[{\"name\":\"news.example\",\"clicks\":5}]");
    assertThat(ada.get("/api/clicks?code=menu").json().findValuesAsText("referrer"))
        .hasSize(5)
        .containsOnly("news.example");
    assertThat(ada.get("/api/links/menu/history").text("/items/0/changes/0/to")).isEqualTo("=Café");
    assertThat(ada.get("/api/links?q=caf&tag=print").json().findValuesAsText("code"))
        .containsExactly("menu");
    assertThat(ada.get("/api/keys").text("/items/0/name")).isEqualTo("Reports");
    assertThat(anyone.withHeader("Host", "go.example").get("/").location())
        .isEqualTo("https://example.com/home");
    ada.tryCreate(Map.of("url", "https://blocked.example/")).expect(422);
    anyone.visit("gone").expect(410);
    assertProtected("");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void exportsOpenWhole(String format) throws IOException {
    Client newcomer = anyone.newAccount().client();
    String file =
        Files.readString(SAMPLES.resolve("links." + format))
            .replaceAll("\\b(menu|board|vault|twice)\\b", "$1" + format);

    JsonNode report = new Imports(newcomer).run(file);

    assertThat(report.get("imported").asInt()).as("%s", report).isEqualTo(4);
    assertThat(newcomer.link("menu" + format).clicks()).isEqualTo(3);
    assertThat(newcomer.get("/api/links/menu" + format).text("/title")).isEqualTo("=Café");
    assertProtected(format);
  }

  private void assertProtected(String suffix) {
    anyone.visit("board" + suffix).expect(401);
    signedIn("bob").visit("board" + suffix).expect(302);
    anyone.visit("vault" + suffix).expect(401);
    anyone.withHeader("Link-Password", PASSWORD).visit("vault" + suffix).expect(302);
    anyone.visit("twice" + suffix).expect(302);
    anyone.visit("twice" + suffix).expect(410);
  }
}
