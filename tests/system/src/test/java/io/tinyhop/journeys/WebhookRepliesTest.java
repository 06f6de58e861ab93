package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.PastClicks;
import io.tinyhop.runner.demo.ClickSender;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a receiver's reply does to its webhook, as Standard Webhooks lays down. */
class WebhookRepliesTest extends Journey {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** A webhook, whose receiver answers each request only when it is let. */
  private static final class Hook implements AutoCloseable {
    final Client user;
    final String path;
    final List<String> ids = new CopyOnWriteArrayList<>();
    final Semaphore answers = new Semaphore(0);
    volatile int status = 204;
    volatile String retryAfter = "";
    private final HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.9"), 0), 0);

    Hook(Client user) throws IOException {
      this.user = user;
      server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
      server.createContext(
          "/",
          exchange -> {
            try (exchange) {
              exchange.getRequestBody().readAllBytes();
              ids.add(exchange.getRequestHeaders().getFirst("webhook-id"));
              answers.acquireUninterruptibly();
              if (!retryAfter.isEmpty()) {
                exchange.getResponseHeaders().add("Retry-After", retryAfter);
              }
              exchange.sendResponseHeaders(status, -1);
            }
          });
      server.start();
      path =
          "/api/webhooks/"
              + user.post(
                      "/api/webhooks",
                      Map.of(
                          "url",
                          "http://127.0.0.9:" + server.getAddress().getPort(),
                          "events",
                          List.of("link.clicked")))
                  .expect(201)
                  .text("/id");
    }

    String test() {
      return user.post(path + "/test", Map.of()).expect(201).text("/id");
    }

    JsonNode shown() {
      return user.get("/api/webhooks").expect(200).json().requiredAt("/items/0");
    }

    @Override
    public void close() {
      answers.release(1000);
      user.delete(path).expect(204);
      server.stop(0);
    }
  }

  @Test
  void a410PausesTheWebhookAndDropsWhatWaits() throws IOException {
    try (var hook = new Hook(anyone.newAccount().client())) {
      hook.status = 410;
      String refused = hook.test();
      hook.test();
      hook.test();
      hook.answers.release(1000);

      await().atMost(PATIENCE).until(() -> hook.shown().get("dropped").asInt() == 3);
      assertThat(hook.shown().get("pausedBecause").asText()).contains("410");
      assertThat(hook.shown().get("waiting").asInt()).isZero();

      hook.status = 204;
      hook.user.patch(hook.path, Map.of("paused", false)).expect(200);
      String later = hook.test();
      await()
          .atMost(PATIENCE)
          .untilAsserted(() -> assertThat(hook.ids).containsExactly(refused, later));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void retryAfterHoldsBackEveryDeliveryUntilItsOwnerRetries(boolean asADate) throws IOException {
    try (var hook = new Hook(anyone.newAccount().client())) {
      Instant inAnHour = Instant.now().plusSeconds(3600);
      hook.status = 429;
      hook.retryAfter =
          asADate
              ? DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.ENGLISH)
                  .format(inAnHour.atZone(ZoneOffset.UTC))
              : "3600";
      hook.answers.release(1000);
      String first = hook.test();
      String deliveries = hook.path + "/deliveries";
      await()
          .atMost(PATIENCE)
          .until(() -> hook.user.get(deliveries).text("/items/0/attempts").equals("1"));
      assertThat(Instant.parse(hook.user.get(deliveries).text("/items/0/nextAttemptAt")))
          .isBetween(inAnHour.minusSeconds(2), inAnHour.plus(PATIENCE));

      hook.status = 204;
      String second = hook.test();
      await()
          .during(Duration.ofSeconds(3))
          .atMost(PATIENCE)
          .untilAsserted(() -> assertThat(hook.ids).containsExactly(first));

      hook.user.post(hook.path + "/retry", Map.of()).expect(204);
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () -> assertThat(hook.ids).containsExactlyInAnyOrder(first, first, second));
    }
  }

  @Test
  void aPauseStopsADeliveryOfClicksBetweenItsRequests() throws IOException, InterruptedException {
    Account account = anyone.newAccount();
    Link link = account.client().create(newUrl());
    try (var hook = new Hook(account.client())) {
      Instant start = Instant.now().truncatedTo(ChronoUnit.MINUTES).minusSeconds(60);
      ClickSender.send(
          stack,
          IntStream.range(0, 1500)
              .mapToObj(n -> PastClicks.by(n + 1, link, account, start.plusMillis(n), CHROME)));
      await().atMost(PATIENCE).until(() -> hook.ids.size() == 1);

      hook.user.patch(hook.path, Map.of("paused", true)).expect(200);
      Thread.sleep(
          Duration.ofMillis(1100)); // The sender goes by what it read within the last second.
      hook.answers.release(1000);

      await()
          .during(Duration.ofSeconds(2))
          .atMost(PATIENCE)
          .until(() -> hook.shown().get("waiting").asInt() == 0);
      assertThat(hook.ids).hasSize(1);
    }
  }
}
