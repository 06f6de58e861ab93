package io.tinyhop.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.RabbitMq;
import io.tinyhop.servers.Supervisor;
import java.nio.file.Path;
import java.util.Map;

/** A RabbitMQ process of the test's own, and what the plain client sees in it. */
final class Broker implements AutoCloseable {
  private final RabbitMq server;
  private final Supervisor supervisor;
  private Channel channel;

  Broker(Path folder) {
    Home home = new Home(folder);
    server = new RabbitMq(home);
    supervisor = new Supervisor(home);
  }

  int port() {
    return server.ports().getFirst();
  }

  void start() throws Exception {
    supervisor.start(server);
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(server.url());
    factory.setAutomaticRecoveryEnabled(false);
    Connection connection = factory.newConnection();
    channel = connection.createChannel();
    channel.confirmSelect();
  }

  void declare(String queue) throws Exception {
    channel.queueDeclare(
        queue,
        true,
        false,
        false,
        Map.of("x-queue-type", "quorum", "x-single-active-consumer", true));
  }

  void publish(String queue, String body) throws Exception {
    channel.basicPublish(
        "", queue, MessageProperties.MINIMAL_PERSISTENT_BASIC, body.getBytes(UTF_8));
    channel.waitForConfirmsOrDie(30_000);
  }

  long consumersOf(String queue) throws Exception {
    return channel.consumerCount(queue);
  }

  @Override
  public void close() {

    supervisor.stop(supervisor.started());
  }
}
