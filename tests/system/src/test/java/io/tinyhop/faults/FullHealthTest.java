package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Link;
import io.tinyhop.runner.queue.DeadLetters;
import io.tinyhop.runner.queue.Queues;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The route for an uptime monitor, and the way back for dead letters. */
class FullHealthTest extends Drill {

  @Test
  void itFailsWhileRedirectsOrCountingAreDown() {
    awaitHealth(200, "UP");

    WORKERS.forEach(this::kill);
    awaitHealth(503, "counter-worker");
    kill("rabbitmq");
    awaitHealth(503, "RabbitMQ");
    REDIRECTORS.forEach(this::kill);
    anyone.get("/api/health/all").expect(502, 503);
    anyone.get("/api/health").expect(200);

    mend();
    awaitHealth(200, "UP");
  }

  @Test
  void aReplayCountsWhatCanNowBeCountedOnceAndKeepsTheRest() {
    Account account = anyone.newAccount();
    Link link = account.client().create("https://example.com/replayed");
    byte[] batch = Batches.of(Batches.clickOn(link, account), 7);
    Queues.use(
        stack,
        channel -> {
          channel.queuePurge("tinyhop.clicks.dead");
          for (byte[] letter : List.of(batch, new byte[] {9, 9}, batch)) {
            channel.basicPublish("", "tinyhop.clicks.dead", null, letter);
          }
          return channel.waitForConfirms();
        });
    await().until(() -> DeadLetters.count(stack) == 3);

    assertThat(DeadLetters.replay(stack)).isEqualTo(3);

    await()
        .atMost(Duration.ofSeconds(60))
        .during(Duration.ofSeconds(3))
        .until(
            () ->
                account.client().link(link.code()).allClicks() == 7
                    && DeadLetters.count(stack) == 1);
    Queues.use(stack, channel -> channel.queuePurge("tinyhop.clicks.dead"));
  }

  private void awaitHealth(int status, String words) {
    await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () -> anyone.get("/api/health/all"),
            reply -> reply.status() == status && reply.body().contains(words));
  }
}
