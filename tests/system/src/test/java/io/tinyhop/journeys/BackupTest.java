package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.Stacks;
import io.tinyhop.testing.Checkout;
import io.tinyhop.testing.TestServers;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backs up the running stack with ./tinyhop, and restores it as a second one. */
class BackupTest extends Journey {
  private static final List<String> SERVICES =
      List.of("auth-service", "link-service", "redirect-service");

  private record Outcome(int status, String output) {}

  @Test
  void aRestoreBringsBackTheStateOfTheBackupAndNothingLater(@TempDir Path folder) throws Exception {
    Account account = anyone.newAccount();
    String url = newUrl();
    Link open = account.client().create(url);
    Link closed = account.client().create(Map.of("url", url, "private", true));
    inBrowser(anyone).visit(open.code()).expect(302);
    counted(account.client(), open, 1);
    String webhook =
        "/api/webhooks/"
            + account
                .client()
                .post(
                    "/api/webhooks",
                    Map.of("url", "http://localhost", "events", List.of("link.created")))
                .expect(201)
                .text("/id");
    String mongodb = stack.serviceSettings().get("TINYHOP_MONGODB_URL");
    Path file = folder.resolve("a backup");
    Path home = folder.resolve("home");
    assertSucceeds(
        tinyhop(home, Map.of("TINYHOP_MONGODB_URL", mongodb), "backup", file.toString()));

    // The cache outlives the second stack, as an operator's own does.
    var settings =
        Map.of(
            "TINYHOP_MONGODB_URL",
            mongodb,
            "TINYHOP_MONGODB_DATABASE",
            "restored",
            "TINYHOP_REDIS_CACHE_URL",
            TestServers.redisUrl());
    var copy = Stacks.in(home, settings);
    try {
      assertSucceeds(tinyhop(home, settings, "restore", file.toString()));
      start(copy);
      Client api = account.client().at(addressOf(copy, "link-service"));
      Client visitor = anyone.at(addressOf(copy, "redirect-service"));
      assertThat(api.link(open.code()).allClicks()).isEqualTo(1);
      anyone
          .at(addressOf(copy, "auth-service"))
          .signIn(account.username(), account.password())
          .expect(200);
      visitor.visit(closed.code()).expect(401);
      assertThat(visitor.withToken(account.token()).visit(closed.code()).location()).isEqualTo(url);

      api.deleteLink(open.code());
      await().until(() -> visitor.visit(open.code()).status() == 410);
      Link later = api.create(newUrl());
      visitor.visit(later.code()).expect(302);

      Path cut = folder.resolve("cut");
      Files.write(cut, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));
      assertRefused(tinyhop(home, settings, "restore", "--replace", cut.toString()), "cut short");
      assertRefused(tinyhop(home, settings, "restore", file.toString()), "add --replace");
      assertRefused(
          tinyhop(folder.resolve("elsewhere"), settings, "restore", "--replace", file.toString()),
          "still uses this cache");
      assertThat(api.links()).extracting(Link::code).containsExactly(later.code(), closed.code());

      assertSucceeds(tinyhop(home, settings, "restore", "--replace", file.toString()));
      start(copy);
      assertThat(visitor.visit(open.code()).location()).isEqualTo(url);
      visitor.visit(later.code()).expect(404);
      assertThat(api.links()).extracting(Link::code).containsExactly(closed.code(), open.code());

      // The restored links are no news, so the first event is of the first link after them.
      api.create(newUrl());
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> !api.get(webhook + "/deliveries").json().get("items").isEmpty());
      assertThat(api.get(webhook + "/deliveries").json().get("items")).hasSize(1);
    } finally {
      copy.down();
      account.client().delete(webhook);
    }
  }

  private static void start(Stack copy) {
    SERVICES.forEach(copy::launch);
    SERVICES.forEach(copy::start);
  }

  private static URI addressOf(Stack copy, String service) {
    return URI.create("http://127.0.0.1:" + copy.port(service));
  }

  private static void assertSucceeds(Outcome outcome) {
    assertThat(outcome.status()).as(outcome.output()).isZero();
  }

  private static void assertRefused(Outcome outcome, String reason) {
    assertThat(outcome.output()).contains(reason);
    assertThat(outcome.status()).isEqualTo(1);
  }

  private static Outcome tinyhop(Path home, Map<String, String> settings, String... arguments)
      throws IOException, InterruptedException {
    var command = new ProcessBuilder(Checkout.root().resolve("tinyhop").toString());
    command.command().addAll(List.of(arguments));
    command.environment().keySet().removeIf(name -> name.matches("TINYHOP_(?!ENV$).*"));
    command.environment().putAll(settings);
    command.environment().put("TINYHOP_HOME", home.toString());
    Process process = command.redirectErrorStream(true).start();
    String output = process.inputReader(UTF_8).readAllAsString();
    return new Outcome(process.waitFor(), output);
  }
}
