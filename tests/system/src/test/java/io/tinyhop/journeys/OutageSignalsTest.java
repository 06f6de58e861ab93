package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import io.tinyhop.batches.BatchFormat;
import io.tinyhop.batches.Click;
import io.tinyhop.batches.ClickBatch;
import io.tinyhop.client.Client;
import io.tinyhop.client.Json;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.Stacks;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What an operator sees of services whose MongoDB never comes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OutageSignalsTest {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private Stack stack;

  @BeforeAll
  void startWithoutMongoDb(@TempDir Path home) {
    stack = Stacks.in(home, Map.of("TINYHOP_LOG_FORMAT", "json"));
    List.of("rabbitmq", "auth-service", "redirect-service", "counter-worker")
        .forEach(stack::launch);
    stack.start("rabbitmq");
  }

  @AfterAll
  void stop() {
    stack.down();
  }

  @Test
  void theLogLineOfAnApiCallCarriesTheIdThatCameWithIt() throws IOException {
    Client caller = callerOf("auth-service").withHeader("X-Request-Id", "4f1c09");

    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .until(() -> caller.signIn("ada", "a long password").status() == 503);

    assertThat(idOfTheFailureIn("auth-service")).isEqualTo("4f1c09");
  }

  @Test
  void aVisitThatLogsGetsAnIdAndCannotChooseAMalformedOne() throws IOException {
    Client visitor = callerOf("redirect-service").withHeader("X-Request-Id", "not an \"id\"");

    await().atMost(PATIENCE).ignoreExceptions().until(() -> visitor.visit("abc").status() == 503);

    assertThat(idOfTheFailureIn("redirect-service")).matches("[0-9a-f]{32}");
  }

  @Test
  void lagAndDeadLettersShowWhileCountingIsStuck() throws Exception {
    long tenMinutesAgo = System.currentTimeMillis() - 600_000;
    var click =
        new Click(tenMinutesAgo, new ObjectId(), "late", new ObjectId(), "", "", "", "", false);
    awaitMetric("tinyhop_queue_batches", depth -> depth == 0);
    assertThat(Metrics.sum(stack, "counter-worker", "tinyhop_queue_lag_seconds")).isZero();

    var rabbit = new ConnectionFactory();
    rabbit.setUri(stack.serviceSettings().get("TINYHOP_RABBITMQ_URL"));
    try (var connection = rabbit.newConnection()) {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      channel.basicPublish("", "tinyhop.clicks.0", null, "unreadable".getBytes(UTF_8));
      channel.basicPublish(
          "",
          "tinyhop.clicks.0",
          null,
          BatchFormat.encode(new ClickBatch(new ObjectId(), List.of(click))));
      channel.waitForConfirmsOrDie(10_000);
    }

    awaitMetric("tinyhop_dead_letters", depth -> depth == 1);
    awaitMetric("tinyhop_queue_lag_seconds", lag -> lag > 603 && lag < 900);
  }

  private void awaitMetric(String name, Predicate<Double> holds) {
    await(name)
        .atMost(PATIENCE)
        .ignoreExceptions()
        .until(() -> Metrics.sum(stack, "counter-worker", name), holds);
  }

  private Client callerOf(String service) {
    return new Client(URI.create("http://127.0.0.1:" + stack.port(service)));
  }

  private String idOfTheFailureIn(String service) throws IOException {
    return Files.readAllLines(stack.log(service)).stream()
        .filter(line -> line.contains("Answering 503"))
        .map(line -> Json.read(line).requiredAt("/mdc/requestId").asText())
        .findFirst()
        .orElseThrow();
  }
}
