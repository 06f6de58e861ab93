package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import io.tinyhop.batches.Broker;
import io.tinyhop.client.Account;
import io.tinyhop.client.Link;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorkerFaultsTest extends Drill {
  private static final List<String> QUEUES = List.of("tinyhop.clicks.0", "tinyhop.clicks.1");

  private Channel broker;

  @BeforeEach
  void connect() throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(stack.serviceSettings().get("TINYHOP_RABBITMQ_URL"));
    factory.setAutomaticRecoveryEnabled(false);
    broker = factory.newConnection().createChannel();
  }

  @AfterEach
  void disconnect() {
    Broker.close(broker);
  }

  private double countedBy(String worker) {
    return metric(worker, "tinyhop_clicks_counted_total");
  }

  private void awaitCountingBy(String worker) {
    double before = countedBy(worker);
    await().atMost(Duration.ofSeconds(20)).until(() -> countedBy(worker) > before);
  }

  @Test
  void twoQueuesHaveAWorkerEachAndAStandbyTakesOverFromOneKilledAgainAndAgain() {
    Traffic traffic = startTraffic();
    WORKERS.forEach(this::awaitCountingBy);

    for (int round = 0; round < 3; round++) {
      // Under load a window is always open, and each round kills at another point of it.
      traffic.goOn(Duration.ofMillis(100 + 350 * round));
      kill("counter-worker");
      if (round < 2) {
        stack.start("counter-worker");
        awaitCountingBy("counter-worker");
      }
    }
    traffic.goOn(Duration.ofSeconds(1));

    traffic.assertAllServedAndCountedOnce();
  }

  @Test
  void everyBatchDeliveredTwiceIsCountedOnce() throws Exception {
    WORKERS.forEach(stack::stop);
    Traffic traffic = startTraffic();
    traffic.goOn(Duration.ofSeconds(2));
    traffic.close();
    await()
        .during(Duration.ofMillis(500))
        .until(
            () -> REDIRECTORS.stream().allMatch(name -> metric(name, "tinyhop_spool_bytes") == 0));
    List<byte[]> batches = new ArrayList<>();
    for (String queue : QUEUES) {
      batches.addAll(takeAll(queue));
    }
    assertThat(batches).hasSizeGreaterThan(20);

    // To both queues, so that two workers race for each batch.
    for (String queue : QUEUES) {
      for (byte[] batch : batches) {
        broker.basicPublish("", queue, null, batch);
      }
    }
    mend();

    traffic.assertAllServedAndCountedOnce();
  }

  @Test
  void anUnreadableBatchIsDeadLetteredAndTheRestFlow() throws Exception {
    Traffic traffic = startTraffic();
    byte[] garbage = {1, 2, 3};

    broker.basicPublish("", QUEUES.getFirst(), null, garbage);
    traffic.goOn(Duration.ofSeconds(1));

    traffic.assertAllServedAndCountedOnce();
    await().until(() -> broker.messageCount(Broker.DEAD_LETTERS) == 1);
    assertThat(takeAll(Broker.DEAD_LETTERS)).containsExactly(garbage);
  }

  /** However long MongoDB is away, all that the broker sees is consumers that come and go. */
  @Test
  void noNumberOfRedeliveriesDeadLettersABatch() throws Exception {
    WORKERS.forEach(stack::stop);
    Account account = anyone.newAccount();
    Link link = account.client().create("https://example.com/patient");
    broker.basicPublish("", QUEUES.getFirst(), null, Batches.of(Batches.clickOn(link, account), 7));

    for (int delivery = 0; delivery < 30; delivery++) {
      try (Channel consumer = broker.getConnection().createChannel()) {
        CountDownLatch delivered = new CountDownLatch(1);
        consumer.basicConsume(QUEUES.getFirst(), false, (_, _) -> delivered.countDown(), _ -> {});
        assertThat(delivered.await(10, TimeUnit.SECONDS)).isTrue();
      }
    }
    mend();

    await().until(() -> account.client().link(link.code()).clicks() == 7);
    assertThat(broker.messageCount(Broker.DEAD_LETTERS)).isZero();
  }

  private List<byte[]> takeAll(String queue) throws Exception {
    long waiting = broker.messageCount(queue);
    List<byte[]> bodies = new CopyOnWriteArrayList<>();
    String consumer =
        broker.basicConsume(queue, true, (_, delivery) -> bodies.add(delivery.getBody()), _ -> {});
    await().until(() -> bodies.size() >= waiting);
    broker.basicCancel(consumer);
    return bodies;
  }
}
