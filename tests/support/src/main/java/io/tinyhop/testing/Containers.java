package io.tinyhop.testing;

import io.tinyhop.servers.ReplicaSet;
import io.tinyhop.servers.Waiting;
import java.time.Duration;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** Test servers as containers, which Testcontainers removes when the JVM ends. */
final class Containers {
  private static final Duration START_TIME = Duration.ofMinutes(2);

  private Containers() {}

  static boolean available() {
    return DockerClientFactory.instance().isDockerAvailable();
  }

  static String mongodb() {
    GenericContainer<?> server =
        start("mongo:7.0", 27017, "Waiting for connections", "--replSet", ReplicaSet.NAME);
    String url = ReplicaSet.url(server.getHost(), server.getFirstMappedPort());
    if (!Waiting.until(START_TIME, () -> ReplicaSet.ensurePrimary(url, "127.0.0.1:27017"))) {
      throw new IllegalStateException("MongoDB elected no primary:\n" + server.getLogs());
    }
    return url;
  }

  static String redis() {
    return "redis://"
        + address(start("redis:8.8", 6379, "Ready to accept connections", "redis-server"));
  }

  static String rabbitmq() {
    return "amqp://guest:guest@"
        + address(start("rabbitmq:4.3", 5672, "Server startup complete", "rabbitmq-server"));
  }

  private static GenericContainer<?> start(
      String image, int port, String readyLine, String... command) {
    GenericContainer<?> container = new GenericContainer<>(image);
    container.addExposedPort(port);
    container.setCommand(command);
    container.setWaitStrategy(
        Wait.forLogMessage(".*" + readyLine + ".*", 1).withStartupTimeout(START_TIME));
    container.start();
    return container;
  }

  private static String address(GenericContainer<?> container) {
    return container.getHost() + ":" + container.getFirstMappedPort();
  }
}
