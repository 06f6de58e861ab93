package io.tinyhop.production;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
import io.tinyhop.stacks.Companions;
import io.tinyhop.stacks.Mailpit;
import io.tinyhop.stacks.Receiver;
import io.tinyhop.stacks.Stacks;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Gatherers;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a stack of its own, whose only links lead to this test's server. */
class FetchingTest {

  private final Queue<String> asked = new ConcurrentLinkedQueue<>();
  private final Queue<Long> askedAt = new ConcurrentLinkedQueue<>();
  private volatile int flakyStatus = 500;

  @Test
  void titlesAreFilledInAndTheOwnerHearsOfADeadLink(@TempDir Path home) throws IOException {
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.9"), 0), 0);
    site.createContext("/", this::answer);
    site.start();
    String base = "http://127.0.0.9:" + site.getAddress().getPort();
    var mail = new Mailpit();
    var settings = new HashMap<>(mail.settings());
    settings.putAll(
        Map.of(
            "TINYHOP_PORT",
            "" + Ports.free(),
            "TINYHOP_FETCH_DESTINATIONS",
            "on",
            "TINYHOP_FETCH_INTERVAL",
            "20s",
            "TINYHOP_OUTBOUND_ALLOW",
            "127.0.0.9"));
    Stack stack = Stacks.in(home, settings);
    try (var companions = new Companions("fetching")) {
      companions.supervisor().start(mail);
      stack.up();
      Client anyone = new Client(stack.address());
      Account account = anyone.newAccount();
      Client user = account.client();
      user.patch(
              "/api/me",
              Map.of("email", "owner@example.org", "currentPassword", account.password()))
          .expect(200);
      anyone
          .post(
              "/api/email-confirmations/" + mail.tokenFor("owner@example.org", "confirm"), Map.of())
          .expect(200, 204);
      try (var receiver = new Receiver(user, "link.broken")) {
        user.create(Map.of("url", base + "/never", "private", true));
        user.create(Map.of("url", base + "/never", "password", "open sesame"));
        user.create(Map.of("url", base + "/never", "maxClicks", 5));
        Link untitled = user.create(base + "/page?a=|");
        Link titled = user.create(Map.of("url", base + "/page", "title", "Mine"));
        Link guarded = user.create(base + "/guarded");
        Link dead = user.create(base + "/flaky");

        patiently()
            .untilAsserted(
                () ->
                    assertThat(receiver.summaries()).containsExactly("link.broken " + dead.code()));
        assertThat(Collections.frequency(asked, "/flaky")).isGreaterThanOrEqualTo(3);
        assertThat(user.items("/api/links?broken=true", Link::from))
            .map(Link::code)
            .containsExactly(dead.code());
        assertThat(user.get("/api/links/" + dead.code()).text("/check/status")).isEqualTo("500");
        assertThat(user.get("/api/links/" + guarded.code()).text("/check/ok")).isEqualTo("true");
        assertThat(user.get("/api/links/" + untitled.code()).text("/title"))
            .isEqualTo("Café & <bar>");
        assertThat(user.get("/api/links/" + titled.code()).text("/title")).isEqualTo("Mine");
        assertThat(user.items("/api/links?q=caf%C3%A9", Link::from))
            .map(Link::code)
            .containsExactly(untitled.code());
        patiently()
            .until(() -> mail.textsTo("owner@example.org").toString().contains(dead.shortUrl()));

        flakyStatus = 200;
        patiently().until(() -> user.items("/api/links?broken=true", Link::from).isEmpty());
        assertThat(asked).doesNotContain("/never");
        assertThat(askedAt.stream().gather(Gatherers.windowSliding(2)))
            .allMatch(pair -> pair.getLast() - pair.getFirst() >= 1_000_000_000L);
      }
    } finally {
      stack.down();
      site.stop(0);
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    asked.add(path);
    askedAt.add(System.nanoTime());
    exchange.getResponseHeaders().add("Content-Type", "text/html; charset=windows-1252");
    exchange.sendResponseHeaders(
        path.equals("/flaky") ? flakyStatus : path.equals("/guarded") ? 403 : 200, 0);
    try (exchange) {
      exchange
          .getResponseBody()
          .write("<title>\n Café &amp; &lt;bar> </title>".getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  private static ConditionFactory patiently() {
    return await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofSeconds(1));
  }
}
