package io.tinyhop.production;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.SettingsFile;
import io.tinyhop.runner.Stack;
import io.tinyhop.runner.queue.Queues;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Probe;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Takes over a data folder that an earlier release has run in, and goes back again. */
@EnabledIfSystemProperty(
    named = "tinyhop.released",
    matches = ".+",
    disabledReason = "Runs under ./tinyhop test --upgrade")
class UpgradeTest {
  private static final List<String> SERVICES =
      List.of("auth-service", "link-service", "redirect-service", "counter-worker", "expiry-job");

  @ParameterizedTest
  @ValueSource(strings = {"1.0", "2.0"})
  void everythingSurvivesAndTheOldReleaseIsShutOut(String release, @TempDir Path folder)
      throws Exception {
    int port = Ports.free();
    Path home = folder.resolve("home");
    var old =
        new Operator(
            Path.of(System.getProperty("tinyhop.released"), release),
            home,
            Map.of("TINYHOP_PORT", "" + port, "TINYHOP_QUICK_START", "on"));
    var now = new Operator(Operator.releaseIn(folder.resolve("release")), home, old.environment());
    Client anyone = new Client(URI.create("http://localhost:" + port)).withUserAgent("curl/8");
    try {
      old.run("up").succeeded();
      Client owner = anyone.newAccount().client();
      Link link = owner.create("https://example.com/old");
      anyone.visit(link.code()).expect(302);
      await().atMost(Duration.ofSeconds(30)).until(() -> owner.link(link.code()).clicks() == 1);
      String before = folder.resolve("before.backup").toString();
      old.run("backup", before).succeeded();
      // One click is left in the queue, and one in the spool.
      old.stack().stop("counter-worker");
      anyone.visit(link.code()).expect(302);
      await()
          .until(() -> Queues.use(old.stack(), channel -> channel.messageCount(Queues.FIRST)) == 1);
      old.stack().stop("rabbitmq");
      anyone.visit(link.code()).expect(302);
      old.run("down").succeeded();

      for (String password : List.of(Home.randomSecret(), Home.randomSecret(), "")) {
        Files.writeString(SettingsFile.in(home).file(), "TINYHOP_STORE_PASSWORD=" + password);
        now.run("up").succeeded();

        await()
            .atMost(Duration.ofSeconds(60))
            .ignoreExceptions()
            .until(() -> owner.link(link.code()).clicks() == 3);
        assertThat(anyone.head("/" + link.code()).location()).isEqualTo(link.url());
        await()
            .atMost(Duration.ofSeconds(60))
            .until(() -> anyone.get("/api/health/all").status() == 200);
      }

      String after = folder.resolve("after.backup").toString();
      now.run("backup", after).succeeded();
      assertShutOut(old.stack(), owner, link);
      assertThat(old.run("restore", "--replace", after).refused()).contains("has format 3");

      now.run("restore", "--replace", before).succeeded();
      old.run("up").succeeded();
      assertThat(anyone.head("/" + link.code()).location()).isEqualTo(link.url());
      assertThat(owner.link(link.code()).clicks()).isOne();
    } finally {
      now.run("down").succeeded();
    }
  }

  /**
   * As after a rollback of the services alone, with the new release's stores and cache still up.
   */
  private static void assertShutOut(Stack old, Client owner, Link link) throws IOException {
    SERVICES.forEach(old::launch);
    await()
        .atMost(Duration.ofMinutes(2))
        .until(
            () ->
                SERVICES.stream()
                    .allMatch(
                        name ->
                            old.process(name).isEmpty()
                                || Probe.answersHttp(
                                    old.managementPort(name), "/q/health/live", 200)));
    Map<String, List<Function<Client, Reply>>> calls =
        Map.of(
            "auth-service",
                List.of(
                    caller -> caller.signUp("Eve", "eve", "a long password"),
                    caller -> caller.get("/api/me")),
            "link-service",
                List.of(
                    caller -> caller.get("/api/links"),
                    caller -> caller.delete("/api/links/" + link.code())),
            "redirect-service", List.of(caller -> caller.visit(link.code())));
    calls.forEach(
        (name, list) -> {
          if (old.process(name).isPresent()) {
            Client direct = owner.at(URI.create("http://127.0.0.1:" + old.port(name)));
            assertThat(list)
                .allSatisfy(
                    call ->
                        assertThat(call.apply(direct).status())
                            .as(name)
                            .isGreaterThanOrEqualTo(500));
          }
        });
    assertThat(List.of("auth-service", "link-service", "counter-worker")).noneMatch(old::isHealthy);
  }
}
