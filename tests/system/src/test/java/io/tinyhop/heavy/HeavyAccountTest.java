package io.tinyhop.heavy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoClients;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import io.tinyhop.openapi.ApiDocument;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
import io.tinyhop.stacks.Stacks;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.function.Executable;

/**
 * One account hurts only itself. Whatever it stores or sends within the limits, no process dies
 * under the heaps that ship, it gets an answer or a proper refusal, and a second account is served.
 *
 * <p>The throttles are off, which spares the services nothing. {@code -Dtinyhop.limits=on} has them
 * on, and {@code -Dtinyhop.steps=PATTERN} runs only the steps with such a name.
 */
@Tag("alone")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HeavyAccountTest {
  private static final Path HOME = Checkout.root().resolve("tests/system/target/heavy");
  private static final Set<Integer> TURNED_AWAY = Set.of(413, 422, 429, 503);

  /** Of copies that all change one thing, those that come second find it changed or gone. */
  private static final Set<Integer> OVERTAKEN = Set.of(401, 404, 409);

  private final Map<String, Long> processes = new HashMap<>();
  private Stack stack;
  private SlowReceiver receiver;
  private Bystander bystander;
  private HeavyAccount heavy;
  private ApiDocument document;
  private Calls calls;

  @BeforeAll
  void fillAnAccount() throws IOException {
    String password = UUID.randomUUID().toString();
    org.assertj.core.util.Files.delete(HOME.toFile());
    stack =
        Stacks.in(
            HOME,
            Map.of(
                "TINYHOP_PORT",
                String.valueOf(Ports.free()),
                "TINYHOP_LIMITS",
                System.getProperty("tinyhop.limits", "off"),
                "TINYHOP_OUTBOUND_ALLOW",
                "127.0.0.9/32",
                "TINYHOP_ADMIN_USERNAME",
                "admin",
                "TINYHOP_ADMIN_PASSWORD",
                password));
    Runtime.getRuntime().addShutdownHook(new Thread(this::stopTheStack));
    stack.up();
    stack.names().forEach(name -> processes.put(name, stack.process(name).orElseThrow().pid()));
    var anyone = new Client(stack.address());
    String admin =
        await()
            .atMost(Bystander.PATIENCE)
            .until(() -> anyone.signIn("admin", password), reply -> reply.status() == 200)
            .text("/token");
    receiver = new SlowReceiver();
    bystander = new Bystander(anyone);
    heavy = new HeavyAccount(stack);
    document = ApiDocument.current();
    calls = new Calls(heavy, anyone, admin, receiver.url(), document);
  }

  @AfterAll
  void stop() {
    stopTheStack();
    bystander.close();
    receiver.close();
  }

  private synchronized void stopTheStack() {
    processes.clear();
    stack.down();
  }

  /** Returns their names. None is started once the stack has been stopped, as by Ctrl-C. */
  private synchronized List<String> restartTheDead() {
    List<String> dead =
        processes.keySet().stream()
            .filter(
                server ->
                    !stack
                        .process(server)
                        .map(ProcessHandle::pid)
                        .equals(Optional.of(processes.get(server))))
            .toList();
    for (String server : dead) {
      stack.launch(server);
      processes.put(server, stack.process(server).orElseThrow().pid());
      await()
          .atMost(Bystander.PATIENCE)
          .until(() -> stack.isHealthy(server) || stack.process(server).isEmpty());
    }
    return dead;
  }

  @TestFactory
  Stream<DynamicTest> oneAccountHurtsOnlyItself() {
    Map<Boolean, List<Route>> routes =
        Route.all(document).stream()
            .sorted(Comparator.comparingInt(route -> Calls.LAST.indexOf(route.toString())))
            .collect(Collectors.partitioningBy(route -> Calls.LAST.contains(route.toString())));
    return Stream.of(
            Stream.of(
                step("slow receivers", this::slowReceiversDelayNoOtherAccount),
                step("limits in a race", this::noRacePassesALimit)),
            Uploads.byName().entrySet().stream()
                .map(file -> step(file.getKey(), () -> upload(file.getValue().get()))),
            Stream.of(
                step("imports by every team", this::teamsImportWithinTheAccountsShare),
                step("unfinished bodies of every team", this::teamsSendWithinTheAccountsShare),
                step("far pages", this::aFarPageReadsEachLinkOnce),
                step("a rare tag", this::aTagsStatisticsReadOnlyItsLinks)),
            routes.getOrDefault(false, List.of()).stream().map(this::stepOf),
            Stream.of(step("the second account's events", bystander::hearsOfEveryLink)),
            routes.getOrDefault(true, List.of()).stream().map(this::stepOf),
            Stream.of(
                step(
                    "during the handover",
                    () -> {
                      bystander.isServed();
                      bystander.hearsOfEveryLink();
                    })))
        .flatMap(Function.identity())
        .filter(
            step ->
                Pattern.compile(System.getProperty("tinyhop.steps", ""))
                    .matcher(step.getDisplayName())
                    .find());
  }

  /**
   * Counts turns, not seconds: the second account's event must not wait until each receiver has had
   * one.
   */
  private void slowReceiversDelayNoOtherAccount() {
    int webhooks = heavy.subscribe(receiver.url());
    await().atMost(Bystander.PATIENCE).until(() -> receiver.begun() > 0);
    int before = receiver.begun();
    bystander.isServed();
    bystander.hearsOfEveryLink();
    assertThat(receiver.begun() - before)
        .as("requests to the slow receivers meanwhile")
        .isLessThan(webhooks / 3);
  }

  private void noRacePassesALimit() {
    assertThat(heavy.races)
        .isNotEmpty()
        .allSatisfy(race -> assertThat(race.made()).as(race.what()).isEqualTo(race.limit()));
  }

  private void upload(byte[] file) {
    List<String> reports =
        beside(
            () ->
                Parallel.map(
                    4,
                    4,
                    _ ->
                        heavy
                            .client
                            .send(
                                "POST",
                                "/api/imports?dryRun=true",
                                BodyPublishers.ofByteArray(file))
                            .expect(202)
                            .header("Location")));
    for (JsonNode report :
        beside(() -> reports.stream().map(new Imports(heavy.client)::awaitEnd).toList())) {
      assertThat(report.path("problems").findValuesAsText("message"))
          .noneMatch(message -> message.contains("cut off"));
    }
  }

  /** An upload keeps its place for as long as it arrives, so sixty race for the four. */
  private void teamsImportWithinTheAccountsShare() throws IOException {
    try (var uploads = new OpenRequests(stack.address())) {
      for (int n = 0; n < 60; n++) {
        uploads.begin(
            "POST /api/imports?dryRun=true",
            heavy.teamKeys.get(n % heavy.teamKeys.size()),
            "Content-Length: 100000000\r\n\r\n" + "\n".repeat(10_000));
      }
      await().atMost(Bystander.PATIENCE).until(() -> uploads.answered() >= 48);
      bystander.canImport();
      await().untilAsserted(() -> assertThat(uploads.answered()).isEqualTo(56));
    }
  }

  /** A body that is still on its way holds the memory that was reserved for it. */
  private void teamsSendWithinTheAccountsShare() throws IOException {
    try (var bodies = new OpenRequests(stack.address())) {
      for (String key : heavy.teamKeys) {
        bodies.begin(
            "POST /api/links/bulk",
            key,
            "Content-Type: application/json\r\nContent-Length: 400000\r\n\r\n[");
        bodies.begin(
            "POST /api/links/bulk",
            key,
            "Content-Type: application/json\r\nContent-Length: 1000\r\n\r\n[");
      }
      for (int round = 0; round < 5; round++) {
        bystander.isServed();
      }
    }
  }

  private void aFarPageReadsEachLinkOnce() {
    Client shlink = heavy.client.withHeader("X-Api-Key", heavy.key);
    for (String order : List.of("dateCreated-ASC", "title-DESC")) {
      readsFewerThan(
          heavy.linkCount() * 3 / 2,
          () -> shlink.get("/rest/v3/short-urls?itemsPerPage=10&page=800&orderBy=" + order));
    }
  }

  /** Once the search index has caught up. It leaves out the newest 2,047 links at most. */
  private void aTagsStatisticsReadOnlyItsLinks() {
    readsFewerThan(
        heavy.linkCount() / 2, () -> heavy.client.get("/api/stats?tag=tag-of-one-link-3-1"));
  }

  /** Work in the background counts too, so the request has several tries. */
  private void readsFewerThan(long documents, Supplier<Reply> request) {
    try (var mongo = MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      LongSupplier read =
          () ->
              mongo
                  .getDatabase("admin")
                  .runCommand(new Document("serverStatus", 1))
                  .getEmbedded(List.of("metrics", "queryExecutor", "scannedObjects"), Long.class);
      await()
          .atMost(Duration.ofSeconds(45))
          .pollInterval(Duration.ofSeconds(1))
          .pollDelay(Duration.ZERO)
          .untilAsserted(
              () -> {
                long before = read.getAsLong();
                request.get().expect(200);
                assertThat(read.getAsLong() - before).as("documents read").isLessThan(documents);
              });
    }
  }

  private DynamicTest stepOf(Route route) {
    return step(route.toString(), () -> calls.of(route).forEach(this::flood));
  }

  private void flood(Call call) {
    List<Call.Outcome> outcomes = beside(() -> call.sendTo(stack.address()));
    IntPredicate isAnswer =
        status -> call.refusal() == 0 ? status >= 200 && status < 400 : status == call.refusal();
    assertThat(outcomes.stream().distinct().toList())
        .as("%s", call)
        .allMatch(
            outcome ->
                isAnswer.test(outcome.status())
                    || TURNED_AWAY.contains(outcome.status())
                    || (!call.method().equals("GET") && OVERTAKEN.contains(outcome.status())),
            "is an answer or a proper refusal")
        .anyMatch(outcome -> isAnswer.test(outcome.status()), "is an answer");
  }

  /** The second account is served throughout. */
  private <T> T beside(Supplier<T> work) {
    CompletableFuture<T> result = CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
    CompletableFuture<Boolean> ended = result.handle((_, _) -> true);
    try {
      do {
        bystander.isServed();
      } while (!ended.copy().completeOnTimeout(false, 500, TimeUnit.MILLISECONDS).join());
    } finally {
      ended.join();
    }
    return result.join();
  }

  /** A process that died is started again, so that one run tells of every step that kills it. */
  private DynamicTest step(String name, Executable work) {
    return dynamicTest(
        name,
        () -> {
          long start = System.nanoTime();
          Throwable failure = catchThrowable(work::execute);
          System.out.printf("%5.1f s  %s%n", (System.nanoTime() - start) / 1e9, name);
          List<String> dead = restartTheDead();
          if (failure != null || !dead.isEmpty()) {
            throw new AssertionError(
                name + ": " + (dead.isEmpty() ? failure : dead + " died"), failure);
          }
        });
  }
}
