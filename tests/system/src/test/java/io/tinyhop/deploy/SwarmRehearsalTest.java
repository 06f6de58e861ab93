package io.tinyhop.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.runner.queue.Queues;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.Commands;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** As near to the Swarm stack as processes come. Each step builds on those before. */
@EnabledIfSystemProperty(
    named = "tinyhop.swarm",
    matches = "true",
    disabledReason = "Runs under ./tinyhop test --swarm")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SwarmRehearsalTest {

  private Rehearsal swarm;

  @BeforeAll
  void createSecrets() throws IOException {
    swarm = new Rehearsal();
  }

  @AfterAll
  void end() {
    swarm.close();
  }

  @Test
  @Order(1)
  void aNewBrokerNeverStartsAloneAndLateOnesJoinOneCluster() throws Exception {
    swarm.launch("rabbitmq-3");
    await()
        .during(Duration.ofSeconds(45))
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(
            () ->
                swarm
                    .named("rabbitmq-.")
                    .forEach(
                        node ->
                            assertThatThrownBy(() -> connect(node))
                                .isInstanceOf(ConnectException.class)));

    swarm.launch("rabbitmq-1");
    swarm.launch("rabbitmq-2");

    patiently()
        .untilAsserted(
            () ->
                onBroker(
                    "rabbitmq-1",
                    channel ->
                        channel.queueDeclare(
                            "witness", true, false, false, Map.of("x-queue-type", "quorum"))));
    for (String node : swarm.named("rabbitmq-.")) {
      patiently()
          .untilAsserted(() -> onBroker(node, channel -> channel.queueDeclarePassive("witness")));
    }
  }

  @Test
  @Order(2)
  void theStackStartsServicesFirstAndPassesTheSmokeTest(@TempDir Path folder) throws IOException {
    for (String name : swarm.named("(?!rabbitmq|mongodb|redis).*")) {
      swarm.launch(name);
    }
    for (String name : swarm.named("(mongodb|redis).*").reversed()) {
      swarm.launch(name);
    }
    patiently().untilAsserted(swarm::setUpMongoDb);

    assertWorks();
    assertThat(swarm.runInImage("backup", folder + "/smoke.backup")).contains("Backed up");
    assertThat(swarm.runInImage("replay")).contains("counted: 0.");
  }

  /** The queues' leader changes only when it dies, so it is among them. */
  @Test
  @Order(3)
  void countedEqualsServedWhileEachBrokerIsKilledInTurn() throws Exception {
    Client owner =
        at("link-service")
            .withToken(
                at("auth-service")
                    .signIn("admin", Files.readString(swarm.adminPassword()))
                    .expect(200)
                    .text("/token"));
    Link link = owner.create("https://example.com/rehearsal");
    var served = new AtomicLong();
    var stopping = new AtomicBoolean();
    CompletableFuture<Void> load =
        CompletableFuture.runAsync(
            () -> {
              while (!stopping.get()) {
                at("redirect-service").visit(link.code()).expect(302);
                served.incrementAndGet();
                LockSupport.parkNanos(1_000_000);
              }
            },
            Thread::startVirtualThread);
    try {
      for (String node : swarm.named("rabbitmq-.")) {
        swarm.kill(List.of(node));
        long atTheKill = served.get();
        patiently().until(() -> owner.link(link.code()).allClicks() > atTheKill + 1000);
        swarm.launch(node);
        patiently()
            .untilAsserted(() -> onBroker(node, channel -> channel.queueDeclarePassive("witness")));
      }
    } finally {
      stopping.set(true);
    }
    load.join();

    patiently()
        .during(Duration.ofSeconds(5))
        .untilAsserted(
            () -> assertThat(owner.link(link.code()).allClicks()).isEqualTo(served.get()));
    System.out.println("Served and counted: " + served);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 2})
  @Order(4)
  void itStartsColdWithOneNodeMissingAndTakesItBack(int node) throws IOException {
    swarm.kill(swarm.named(".*"));
    List<String> order = new ArrayList<>(swarm.named(".*"));
    Collections.shuffle(order, new Random(node));
    for (String name : order) {
      if (!swarm.isOnNode(name, node)) {
        swarm.launch(name);
      }
    }
    assertWorks();

    for (String name : order) {
      if (swarm.isOnNode(name, node)) {
        swarm.launch(name);
      }
    }
    for (String role : List.of("cache", "limits")) {
      patiently()
          .untilAsserted(
              () ->
                  assertThat(swarm.named("redis-" + role + "-."))
                      .map(name -> redis(swarm.address(name), "role").getFirst())
                      .containsExactlyInAnyOrder("master", "slave"));
    }
    // A member that was away must catch up before another may go.
    patiently()
        .untilAsserted(
            () -> onBroker("rabbitmq-" + node, channel -> channel.queueDeclarePassive("witness")));
    assertWorks();
  }

  private void assertWorks() {
    for (String name : List.of("tinyhop", "tinyhop-limits")) {
      patiently()
          .untilAsserted(
              () ->
                  assertThat(redis(masterOf(name), "set", "rehearsal", "1")).containsExactly("OK"));
    }
    assertThat(
            Commands.run(
                Map.of(
                    "CURL_CA_BUNDLE", swarm.secret("tls_certificate").toString(), "no_proxy", "*"),
                Container.inDeployFolder("smoke-test").toString(),
                "https://" + swarm.address("gateway") + ":8443",
                swarm.adminPassword().toString()))
        .contains("Passed: healthy");
    patiently()
        .untilAsserted(
            () ->
                assertThat(redis(masterOf("tinyhop"), "pubsub", "numsub", "tinyhop:link-changes"))
                    .endsWith("1"));
  }

  /** By any sentinel, since one may be down. */
  private String masterOf(String name) {
    String sentinel = "redis-sentinel-" + ThreadLocalRandom.current().nextInt(1, 4);
    return redis(swarm.address(sentinel), "sentinel", "get-master-addr-by-name", name).getFirst();
  }

  private List<String> redis(String address, String... words) {
    var command =
        new ArrayList<>(List.of(Toolchain.program("redis-cli").toString(), "-e", "-h", address));
    command.addAll(List.of(words));
    return Commands.run(
            Map.of("REDISCLI_AUTH", contentOf(swarm.secret("redis_password").toFile())),
            command.toArray(String[]::new))
        .lines()
        .toList();
  }

  private Connection connect(String node) throws Exception {
    var factory = new ConnectionFactory();
    factory.setUri(Files.readString(swarm.secret("rabbitmq_url")));
    factory.setHost(swarm.address(node));
    factory.setAutomaticRecoveryEnabled(false);
    return factory.newConnection();
  }

  private void onBroker(String node, Queues.Work<?> work) throws Exception {
    try (Connection connection = connect(node)) {
      work.on(connection.createChannel());
    }
  }

  private Client at(String service) {
    return new Client(URI.create("http://" + swarm.address(service) + ":8080"));
  }

  private static ConditionFactory patiently() {
    return await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofSeconds(1))
        .ignoreExceptions();
  }
}
