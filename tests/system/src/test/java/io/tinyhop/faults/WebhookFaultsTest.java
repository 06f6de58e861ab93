package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.stacks.Receiver;
import io.tinyhop.stacks.Stacks;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WebhookFaultsTest extends Drill {

  @Test
  void noEventIsLostThoughTheReceiverIsDownAndEveryProcessIsKilled() throws IOException {
    Client user = anyone.newAccount().client();
    try (var receiver = new Receiver(user, "link.created", "link.clicked")) {
      receiver.answer(503);
      var codes = new ArrayList<String>();
      for (String victim : List.of("link-service", "counter-worker", "expiry-job", "mongodb")) {
        for (int n = 0; n < 30; n++) {
          codes.add(
              await()
                  .ignoreExceptions()
                  .atMost(Duration.ofSeconds(30))
                  .pollDelay(Duration.ZERO)
                  .until(() -> user.create("https://example.com/" + codes.size()), _ -> true)
                  .code());
          await()
              .ignoreExceptions()
              .atMost(Duration.ofSeconds(30))
              .pollDelay(Duration.ZERO)
              .until(() -> anyone.visit(codes.getLast()).status() == 302);
        }
        kill(victim);
        mend();
      }
      await()
          .ignoreExceptions()
          .atMost(Duration.ofSeconds(30))
          .until(() -> user.get(receiver.path() + "/deliveries?limit=1000").body().contains("503"));

      receiver.answer(204);
      user.post(receiver.path() + "/retry", Map.of()).expect(204);

      await()
          .atMost(Duration.ofMinutes(2))
          .untilAsserted(
              () -> {
                assertThat(
                        receiver.summaries().stream()
                            .filter(event -> event.startsWith("link.created")))
                    .containsExactlyInAnyOrderElementsOf(
                        codes.stream().map("link.created "::concat).toList());
                assertThat(receiver.clicks())
                    .map(click -> click.get("code").asText())
                    .containsExactlyInAnyOrderElementsOf(codes);
              });
    }
  }

  @Test
  void pastItsBacklogTheOldestAreDroppedAndCounted() throws IOException {
    Client user = anyone.newAccount().client();
    try (var receiver = new Receiver(user, "link.broken")) {
      stack.stop("expiry-job");
      IntStream.range(0, 8)
          .forEach(_ -> user.post(receiver.path() + "/test", Map.of()).expect(201));
      Stacks.restartWith(stack, "expiry-job", Map.of("TINYHOP_WEBHOOK_BACKLOG", "3"));

      await().atMost(Duration.ofSeconds(60)).until(() -> receiver.events().size() == 3);
      assertThat(user.get("/api/webhooks").text("/items/0/dropped")).isEqualTo("5");
    }
  }
}
