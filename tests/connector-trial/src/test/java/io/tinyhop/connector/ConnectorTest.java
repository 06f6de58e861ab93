package io.tinyhop.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.operators.multi.processors.UnicastProcessor;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.reactive.messaging.rabbitmq.IncomingRabbitMQMessage;
import io.smallrye.reactive.messaging.rabbitmq.OutgoingRabbitMQMetadata;
import io.smallrye.reactive.messaging.rabbitmq.RabbitMQConnector;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Asserts the faults that keep clicks off Quarkus's RabbitMQ connector. When an upgrade makes this
 * fail, the connector has been mended, and may replace the plain client at that end.
 */
@QuarkusTest
class ConnectorTest {
  private static final Duration PATIENCE = Duration.ofSeconds(40);

  /** Who reconnects: the connector, or the Java client beneath it. With both on, they race. */
  private enum Recovery {
    CONNECTOR(1000, false),
    CLIENT(0, true);

    final int attempts;
    final boolean automatic;

    Recovery(int attempts, boolean automatic) {
      this.attempts = attempts;
      this.automatic = automatic;
    }
  }

  @Inject @Any RabbitMQConnector connector;

  private Broker broker;

  /** One story, because each start of the broker takes many seconds. */
  @Test
  void itLosesABatchAtOneEndAndStallsAtTheOther(@TempDir Path folder) throws Exception {
    try (Broker started = new Broker(folder)) {
      broker = started;
      broker.start();
      assertThatAClosedChannelStallsAReaderLeftToTheClient();
      Sender sender = new Sender(Recovery.CONNECTOR);
      assertThat(sender.send("missing", "batch"))
          .as("a send to a queue that is gone counts as confirmed")
          .succeedsWithin(PATIENCE);
    }
  }

  /**
   * RabbitMQ closes a channel whose delivery has waited 30 minutes, as in a long outage of MongoDB.
   * Acknowledging twice makes it close the channel at once.
   */
  private void assertThatAClosedChannelStallsAReaderLeftToTheClient() throws Exception {
    Reader reader = new Reader("closed", Recovery.CLIENT);
    ((IncomingRabbitMQMessage<?>) reader.received.getFirst()).acknowledgeMessage();
    await().until(() -> broker.consumersOf(reader.queue) == 0);

    reader.received.getLast().ack().toCompletableFuture().join();

    await("no new subscription, and no end of the stream to react to")
        .during(Duration.ofSeconds(3))
        .until(() -> broker.consumersOf(reader.queue) == 0 && !reader.ended);
    reader.subscription.cancel();
  }

  /** The safest settings: confirms, manual acknowledgements, and no limit that a crash uses up. */
  private Config configOf(String queue, Recovery recovery) {
    return new SmallRyeConfigBuilder()
        .withDefaultValue("channel-name", queue)
        .withDefaultValue("host", "127.0.0.1")
        .withDefaultValue("port", Integer.toString(broker.port()))
        .withDefaultValue("exchange.name", "\"\"")
        .withDefaultValue("queue.declare", "false")
        .withDefaultValue("tracing.enabled", "false")
        .withDefaultValue("publish-confirms", "true")
        .withDefaultValue("max-inflight-messages", Long.toString(Long.MAX_VALUE))
        .withDefaultValue("max-outstanding-messages", "2000")
        .withDefaultValue("reconnect-attempts", Integer.toString(recovery.attempts))
        .withDefaultValue("reconnect-interval", "1")
        .withDefaultValue("automatic-recovery-enabled", Boolean.toString(recovery.automatic))
        .withDefaultValue("network-recovery-interval", "1000")
        .build();
  }

  /** A worker that has settled one batch, and is committing a second. */
  private final class Reader {
    final String queue;
    final List<Message<?>> received = new CopyOnWriteArrayList<>();

    final Cancellable subscription;
    volatile boolean ended;

    Reader(String queue, Recovery recovery) throws Exception {
      this.queue = queue;
      broker.declare(queue);
      subscription =
          Multi.createFrom()
              .publisher(connector.getPublisher(configOf(queue, recovery)))
              .onTermination()
              .invoke(() -> ended = true)
              .subscribe()
              .with(received::add);
      broker.publish(queue, "settled");
      awaitDeliveries(1);
      received.getFirst().ack().toCompletableFuture().join();
      broker.publish(queue, "counted");
      awaitDeliveries(2);
    }

    private void awaitDeliveries(int count) {
      await(queue).atMost(PATIENCE).until(() -> received.size() >= count);
    }
  }

  /** A shipper. */
  private final class Sender {
    final String queue;
    final UnicastProcessor<Message<?>> messages = UnicastProcessor.create();

    @SuppressWarnings("unchecked") // The connector takes any message, and does not say so.
    Sender(Recovery recovery) throws Exception {
      queue = "sent-" + recovery;
      broker.declare(queue);
      messages.subscribe(
          (Flow.Subscriber<Message<?>>) connector.getSubscriber(configOf(queue, recovery)));
    }

    /** Completes when the connector says that the broker has the batch. */
    CompletableFuture<Void> send(String to, String body) {
      CompletableFuture<Void> confirmed = new CompletableFuture<>();
      messages.onNext(
          Message.of(body.getBytes(UTF_8))
              .addMetadata(
                  OutgoingRabbitMQMetadata.builder().withRoutingKey(to).withDeliveryMode(2).build())
              .withAck(
                  () -> {
                    confirmed.complete(null);
                    return CompletableFuture.completedFuture(null);
                  })
              .withNack(
                  failure -> {
                    confirmed.completeExceptionally(failure);
                    return CompletableFuture.completedFuture(null);
                  }));
      return confirmed;
    }
  }
}
