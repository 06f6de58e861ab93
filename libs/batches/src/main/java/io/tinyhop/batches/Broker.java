package io.tinyhop.batches;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DnsRecordIpAddressResolver;
import io.smallrye.config.ConfigMapping;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.bson.types.ObjectId;

/**
 * The click queues in RabbitMQ. Both ends use the plain client and reconnect by themselves, as
 * Quarkus's connector confirms batches that are lost, and its reader either acknowledges the wrong
 * batch or stalls. {@code ConnectorTest} in {@code tests/connector-trial} shows each.
 */
@Singleton
public class Broker {
  public static final String DEAD_LETTERS = "tinyhop.clicks.dead";

  private static final long QUEUE_BYTES = 2L << 30;

  /** Where the broker is, and how many queues share the clicks. */
  @ConfigMapping(prefix = "tinyhop.broker")
  public interface Settings {
    String url();

    int queues();
  }

  private final ConnectionFactory factory;
  private final int queues;

  public Broker(Settings settings) {
    queues = settings.queues();
    if (queues < 1 || queues > 256) {
      throw new IllegalArgumentException("TINYHOP_CLICK_QUEUES must be from 1 to 256");
    }
    factory = BrokerUrl.factoryFor(settings.url());
    factory.setConnectionTimeout(2000);
    factory.setHandshakeTimeout(4000);
    factory.setChannelRpcTimeout(10_000);
    factory.setRequestedHeartbeat(5);
    factory.setThreadFactory(Thread.ofPlatform().name("rabbitmq-", 0).daemon().factory());
  }

  public int queues() {
    return queues;
  }

  /** All of a link's clicks take one queue, so that two workers never write one counter. */
  public int queueOf(ObjectId link) {
    return queues == 1 ? 0 : Math.floorMod(Arrays.hashCode(link.toByteArray()), queues);
  }

  /** A batch that was spooled when there were more queues still gets one that exists. */
  public String queueName(int queue) {
    return "tinyhop.clicks." + queue % queues;
  }

  /** Connects, to any of the addresses that the host name has, and makes sure of the queues. */
  public Channel open(String purpose) throws IOException, TimeoutException {
    Address address = new Address(factory.getHost(), factory.getPort());
    Connection connection =
        factory.newConnection(
            null, new DnsRecordIpAddressResolver(address, factory.isSSL()), purpose);
    try {
      Channel channel = connection.createChannel();
      declareQueues(channel);
      return channel;
    } catch (IOException | RuntimeException e) {
      connection.abort(1000);
      throw e;
    }
  }

  public static void close(Channel channel) {
    channel.getConnection().abort(1000);
  }

  private void declareQueues(Channel channel) throws IOException {
    channel.queueDeclare(
        DEAD_LETTERS, true, false, false, Map.of("x-queue-type", "quorum", "x-delivery-limit", -1));
    Map<String, Object> arguments =
        Map.of(
            "x-queue-type",
            "quorum",
            "x-single-active-consumer",
            true,
            // By default a batch is dropped after 20 deliveries, and each crash of a worker is one.
            "x-delivery-limit",
            -1,
            // A full queue refuses batches, which then wait in the spool.
            "x-max-length-bytes",
            QUEUE_BYTES,
            "x-overflow",
            "reject-publish",
            "x-dead-letter-exchange",
            "",
            "x-dead-letter-routing-key",
            DEAD_LETTERS,
            "x-dead-letter-strategy",
            "at-least-once");
    for (int queue = 0; queue < queues; queue++) {
      channel.queueDeclare(queueName(queue), true, false, false, arguments);
    }
  }
}
