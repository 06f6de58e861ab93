package io.tinyhop.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.RabbitMq;
import io.tinyhop.servers.Supervisor;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A RabbitMQ process of the test's own, and what the plain client sees in it. */
final class KillableBroker implements AutoCloseable {
  private final RabbitMq server;
  private final Supervisor supervisor;
  private Channel channel;

  KillableBroker(Path folder) {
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

  /** What is sent from now on reaches its socket, and no further. */
  void freeze() throws Exception {
    String pid = Long.toString(supervisor.process(server.name()).orElseThrow().pid());
    assertThat(new ProcessBuilder("bash", "-c", "kill -STOP $0", pid).start().waitFor()).isZero();
  }

  void kill() {
    supervisor.process(server.name()).ifPresent(ProcessHandle::destroyForcibly);
    supervisor.stop(List.of(server.name()));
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

  /** Takes all that a queue holds. */
  List<String> drain(String queue) throws Exception {
    List<String> bodies = new CopyOnWriteArrayList<>();
    String end = "the end";
    channel.basicConsume(
        queue, true, (_, delivery) -> bodies.add(new String(delivery.getBody(), UTF_8)), _ -> {});
    publish(queue, end);
    await().until(() -> bodies.contains(end));
    return bodies.subList(0, bodies.indexOf(end));
  }

  @Override
  public void close() {
    kill();
    supervisor.stop(supervisor.started());
  }
}
