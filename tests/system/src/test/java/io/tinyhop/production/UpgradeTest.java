package io.tinyhop.production;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.runner.SettingsFile;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.Ports;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Takes over a data folder that a built copy of release 1 has run in. */
@EnabledIfSystemProperty(
    named = "tinyhop.released",
    matches = ".+",
    disabledReason = "Needs -Dtinyhop.released=FOLDER, with release 1 built in it")
class UpgradeTest {

  @Test
  void everythingSurvivesAndTheStoresGetPasswords(@TempDir Path folder) throws Exception {
    int port = Ports.free();
    Path home = folder.resolve("home");
    var old =
        new Operator(
            Path.of(System.getProperty("tinyhop.released")),
            home,
            Map.of("TINYHOP_PORT", "" + port));
    var now = new Operator(Operator.releaseIn(folder.resolve("release")), home, old.environment());
    Client anyone = new Client(URI.create("http://localhost:" + port)).withUserAgent("curl/8");
    try {
      old.run("up").succeeded();
      Client owner = anyone.newAccount().client();
      Link link = owner.create("https://example.com/old");
      anyone.visit(link.code()).expect(302);
      await().atMost(Duration.ofSeconds(30)).until(() -> owner.link(link.code()).clicks() == 1);
      // One click is left in the queue, and one in the spool.
      old.stack().stop("counter-worker");
      anyone.visit(link.code()).expect(302);
      Thread.sleep(1000);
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
    } finally {
      now.run("down").succeeded();
    }
  }
}
