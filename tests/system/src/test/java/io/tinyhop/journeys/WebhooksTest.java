package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.PastClicks;
import io.tinyhop.runner.demo.ClickSender;
import io.tinyhop.stacks.Receiver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhooksTest extends Journey {

  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @Test
  void aLinksLifeIsToldInOrderAndOnlyToItsOwner() throws IOException {
    Client user = anyone.newAccount().client();
    user.create(newUrl());
    try (var receiver =
        new Receiver(user, "link.created", "link.updated", "link.deleted", "link.expiring")) {
      stranger.create(newUrl());
      String code = user.create(Map.of("url", newUrl(), "password", "not for webhooks")).code();
      user.patch("/api/links/" + code, Map.of("title", "Ünïcode \"title\"")).expect(200);
      user.deleteLink(code);
      user.post("/api/links/" + code + "/restore", Map.of()).expect(200);
      String ending =
          user.create(
                  Map.of(
                      "url",
                      newUrl(),
                      "expiresAt",
                      Instant.now().plus(Duration.ofDays(7)).plusSeconds(5).toString()))
              .code();

      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(receiver.summaries())
                      .containsExactly(
                          "link.created " + code,
                          "link.updated " + code,
                          "link.deleted " + code,
                          "link.updated " + code,
                          "link.created " + ending,
                          "link.expiring " + ending));
      assertThat(receiver.events().get(3).at("/data/title").asText())
          .isEqualTo("Ünïcode \"title\"");
      assertThat(receiver.events().toString()).doesNotContain("not for webhooks", "argon2");
      assertThat(user.get("/api/webhooks").body()).doesNotContain("whsec_");
    }
  }

  @Test
  void everyClickArrivesOnceInGroupsOfAThousandBesideAReceiverThatHangs() throws IOException {
    Account account = anyone.newAccount();
    Link link = account.client().create(newUrl());
    try (var hanging = new Receiver(account.client(), "link.clicked");
        var receiver = new Receiver(account.client(), "link.clicked")) {
      hanging.answer(0);
      Instant start = Instant.now().truncatedTo(ChronoUnit.MINUTES).minusSeconds(60);
      ClickSender.send(
          stack,
          IntStream.range(0, 7300)
              .mapToObj(n -> PastClicks.by(n + 1, link, account, start.plusMillis(n), CHROME)));

      await().atMost(PATIENCE).until(() -> receiver.clicks().size() >= 7300);
      assertThat(receiver.events()).allMatch(event -> event.at("/data/clicks").size() <= 1000);
      assertThat(receiver.clicks())
          .map(click -> click.get("time").asText())
          .hasSize(7300)
          .doesNotHaveDuplicates();
      assertThat(receiver.clicks())
          .map(click -> click.get("domain").asText() + "/" + click.get("code").asText())
          .containsOnly("localhost/" + link.code());
      assertThat(hanging.events()).isEmpty();
      account.client().delete(hanging.path()).expect(204);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ftp://example.com/",
        "https://a:b@example.com/",
        "http://127.0.0.1/",
        "http://[::1]/",
        "http://2130706433/",
        "http://[::ffff:127.0.0.1]/",
        "https://a b/",
        "https://example.com:99999/"
      })
  void aBadAddressIsRefused(String url) {
    assertInvalid(
        owner.post("/api/webhooks", Map.of("url", url, "events", List.of("link.broken"))), "url");
  }

  @Test
  void aNameThatLeadsToAPrivateAddressIsNeverCalled() throws IOException {
    try (var bystander = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "http://localhost:" + bystander.getLocalPort();
      assertInvalid(
          owner.post("/api/webhooks", Map.of("url", url, "events", List.of("link.exploded"))),
          "events");
      String path =
          "/api/webhooks/"
              + owner
                  .post("/api/webhooks", Map.of("url", url, "events", List.of("link.broken")))
                  .expect(201)
                  .text("/id");
      owner.post(path + "/test", Map.of()).expect(201);

      await()
          .atMost(PATIENCE)
          .until(() -> owner.get(path + "/deliveries").body().contains("not a public address"));
      bystander.setSoTimeout(100);
      assertThatThrownBy(bystander::accept).isInstanceOf(SocketTimeoutException.class);
      owner.delete(path).expect(204);
    }
  }
}
