package io.tinyhop.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.mongodb.client.MongoClients;
import io.tinyhop.servers.Epmd;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.MongoDb;
import io.tinyhop.servers.PidFile;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Probe;
import io.tinyhop.servers.ProcessId;
import java.io.IOException;
import java.math.BigInteger;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class StackTest {
  static final Path CHECKOUT = Path.of(System.getProperty("tinyhop.checkout"));

  @TempDir Path folder;
  private final int port = Ports.free();
  private Stack stack;

  @BeforeEach
  void create() {
    stack = stack(Map.of());
  }

  @AfterEach
  void down() {
    stack.down();
  }

  @Test
  void rabbitMqRunsAsItsOwnPidAndLeavesNothingBehind() {
    stack.start("rabbitmq");
    assertThat(stack.process("rabbitmq").orElseThrow().info().command().orElseThrow())
        .endsWith("beam.smp");
    assertThat(Probe.hangsUp(stack.port("rabbitmq"))).isTrue();
    int epmdPort = new Epmd(new Home(home())).port();
    assertThat(Ports.isFree(epmdPort)).isFalse();

    stack.down();

    assertThat(List.of(epmdPort, stack.port("rabbitmq"))).allMatch(Ports::isFree);
  }

  @Test
  void mongoDbIsNoDebugBuild() {
    stack.start("mongodb");
    assertThat(Probe.hangsUp(stack.port("mongodb"))).isTrue();
    try (var client = MongoClients.create(new MongoDb(new Home(home())).url())) {
      Document build = client.getDatabase("admin").runCommand(new Document("buildInfo", 1));
      assertThat(build.getBoolean("debug")).isFalse();
    }
  }

  @Test
  void mongoDbGivesWayToRedirectsUnlessToldNotTo() throws IOException {
    stack.start("mongodb");
    if (OS.LINUX.isCurrentOs()) {
      assertThat(
              outputOf(List.of("chrt", "--pid", "" + stack.process("mongodb").orElseThrow().pid())))
          .contains("SCHED_BATCH");
    }
    assertThat(nicenessOf(stack.process("mongodb").orElseThrow()))
        .isGreaterThan(nicenessOf(ProcessHandle.current()));

    stack(Map.of("TINYHOP_REDIRECTS_FIRST", "off")).start("mongodb");
    assertThat(nicenessOf(stack.process("mongodb").orElseThrow()))
        .isEqualTo(nicenessOf(ProcessHandle.current()));
    assertThatThrownBy(() -> stack(Map.of("TINYHOP_REDIRECTS_FIRST", "no")))
        .hasMessageContaining("must be on or off");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theGatewayAndTheRedirectsEachGetHalfTheCoresUnlessThreadsAreChosen() throws IOException {
    BigInteger all = coresUnder(List.of());
    assumeTrue(all.bitCount() > 1, "There is one core");

    stack.start("gateway");
    assertThat(coresOfGateway().bitCount()).isEqualTo(all.bitCount() / 2);
    assertThat(coresUnder(stack.scheduling().redirects())).isEqualTo(all.andNot(coresOfGateway()));

    for (String setting : List.of("TINYHOP_GATEWAY_WORKERS", "TINYHOP_EVENT_LOOPS")) {
      stack(Map.of(setting, "2")).start("gateway");
      assertThat(coresOfGateway()).isEqualTo(all);
    }
  }

  private BigInteger coresOfGateway() throws IOException {
    return maskFrom(List.of("taskset", "--pid", "" + stack.process("gateway").orElseThrow().pid()));
  }

  private static BigInteger coresUnder(List<String> scheduler) throws IOException {
    return maskFrom(
        Stream.concat(scheduler.stream(), Stream.of("sh", "-c", "taskset --pid $$")).toList());
  }

  private static BigInteger maskFrom(List<String> taskset) throws IOException {
    return new BigInteger(outputOf(taskset).replaceAll(".* |,", ""), 16);
  }

  private static int nicenessOf(ProcessHandle process) throws IOException {
    return Integer.parseInt(outputOf(List.of("ps", "-o", "nice=", "-p", "" + process.pid())));
  }

  private static String outputOf(List<String> command) throws IOException {
    return new ProcessBuilder(command).start().inputReader(UTF_8).readAllAsString().strip();
  }

  @Test
  void limitsOutliveARestartAndTheCacheDoesNot() {
    for (String name : List.of("redis-limits", "redis-cache")) {
      stack.start(name);
      assertThat(Probe.replies(stack.port(name), "SET key 1\r\n", "+OK")).isTrue();
    }
    stack.down();
    stack = stack(Map.of());
    stack.start("redis-limits");
    stack.start("redis-cache");

    assertThat(Probe.replies(stack.port("redis-limits"), "EXISTS key\r\n", ":1")).isTrue();
    assertThat(Probe.replies(stack.port("redis-cache"), "EXISTS key\r\n", ":0")).isTrue();
  }

  @Test
  void aRunningServerIsReplacedOnlyWhenItsSettingsChange() {
    stack.start("gateway");
    var first = stack.process("gateway");

    stack(Map.of()).start("gateway");
    assertThat(stack.process("gateway")).isEqualTo(first);

    stack(Map.of("TINYHOP_ACCESS_LOG", "on")).start("gateway");
    assertThat(stack.process("gateway")).isPresent().isNotEqualTo(first);
  }

  @Test
  void theGatewayStartsAgainAfterItsMasterIsKilled() {
    stack.start("gateway");
    stack.process("gateway").orElseThrow().destroyForcibly();
    await().until(() -> stack.process("gateway").isEmpty());

    stack.start("gateway");

    assertThat(stack.isHealthy("gateway")).isTrue();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aWorkerThatCameAfterTheStartGoesWithItsKilledMaster() {
    stack.start("gateway");
    ProcessHandle master = stack.process("gateway").orElseThrow();
    List<ProcessHandle> first = master.children().toList();
    first.forEach(ProcessHandle::destroyForcibly);
    await().until(() -> master.children().anyMatch(worker -> !first.contains(worker)));
    master.destroyForcibly();
    await().until(() -> stack.process("gateway").isEmpty());

    stack.start("gateway");

    assertThat(stack.isHealthy("gateway")).isTrue();
  }

  @Test
  void aFrozenServerTakesConnectionsButDoesNotHangUp() throws IOException {
    stack.start("redis-cache");
    assertThat(Probe.hangsUp(stack.port("redis-cache"))).isTrue();
    ProcessHandle redis = stack.process("redis-cache").orElseThrow();

    outputOf(List.of("sh", "-c", "kill -STOP " + redis.pid()));

    assertThat(Probe.accepts(stack.port("redis-cache"))).isTrue();
    assertThat(Probe.hangsUp(stack.port("redis-cache"))).isFalse();
    redis.destroyForcibly();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "aPasswordOf16Chars"})
  void mongoDbMovesWithItsDataWhenItsPortHasBeenTaken(String password) throws IOException {
    Map<String, String> settings = Map.of("TINYHOP_STORE_PASSWORD", password);
    stack = stack(settings);
    stack.start("mongodb");
    stack.start("redis-cache");
    int taken = stack.port("mongodb");
    int kept = stack.port("redis-cache");
    assertThat(addADocument()).isOne();
    stack.stop("mongodb");

    try (var squatter = new ServerSocket()) {
      squatter.bind(Ports.address(taken));
      stack.supervisor().giveUpTakenPorts();
      stack = stack(settings);
      stack.start("mongodb");
    }

    assertThat(stack.port("mongodb")).isNotEqualTo(taken);
    assertThat(stack.port("redis-cache")).isEqualTo(kept);
    assertThat(addADocument()).isEqualTo(2);
  }

  private long addADocument() {
    try (var client = MongoClients.create(stack.setting("TINYHOP_MONGODB_URL", ""))) {
      var documents = client.getDatabase("tinyhop").getCollection("any");
      documents.insertOne(new Document());
      return documents.countDocuments();
    }
  }

  @Test
  void downLeavesNoWorkerOfAGatewayKilledAfterAFailedStart() throws IOException {
    Path broken = folder.resolve("broken");
    Files.createDirectories(broken);
    Files.createSymbolicLink(broken.resolve("gateway"), CHECKOUT.resolve("gateway"));
    for (String service :
        stack.names().stream().filter(name -> name.matches(".*-(service|worker|job)")).toList()) {
      Files.createFile(
          Files.createDirectories(broken.resolve(service + "/target/quarkus-app"))
              .resolve("quarkus-run.jar"));
    }
    assertThatThrownBy(new Stack(broken, home(), stack.serviceSettings())::up)
        .hasMessageContaining("auth-service stopped while starting");
    Files.delete(broken.resolve("gateway"));
    stack.process("gateway").orElseThrow().destroyForcibly();

    stack.down();

    assertThat(Ports.isFree(port)).isTrue();
  }

  @Test
  void aTakenPortIsNamedBeforeAnythingStarts() throws IOException {
    try (var squatter = new ServerSocket()) {
      squatter.bind(Ports.address(port));
      assertThatThrownBy(stack::up)
          .hasMessageContaining("Port " + port)
          .hasMessageContaining("TINYHOP_PORT");
    }
    assertThat(stack.names()).allMatch(name -> stack.process(name).isEmpty());
  }

  @Test
  void aServerThatFailsIsReportedWithItsOwnWords() {
    assertThatThrownBy(() -> stack(Map.of("TINYHOP_ACCESS_LOG", "maybe")).start("gateway"))
        .hasMessageContaining("TINYHOP_ACCESS_LOG must be on or off");
  }

  @Test
  void aStalePidFileGetsNoStrangerKilled() throws IOException {
    Process stranger = new ProcessBuilder("sleep", "60").start();
    try {
      new PidFile(new Home(home()).pidFolder().resolve("mongodb.pid"))
          .write(List.of(new ProcessId(stranger.pid(), "long-ago")), "");
      assertThat(stack.process("mongodb")).isEmpty();
      stack.down();
      assertThat(ProcessId.of(stranger.pid())).isPresent();
    } finally {
      stranger.destroy();
    }
  }

  @Test
  void aZombieCountsAsDown() throws IOException {
    Process neglectfulParent =
        new ProcessBuilder("sh", "-c", "sleep 60 & echo $!; exec sleep 60").start();
    try {
      ProcessId child =
          ProcessId.of(Long.parseLong(neglectfulParent.inputReader(UTF_8).readLine()))
              .orElseThrow();
      await()
          .until(
              () ->
                  neglectfulParent
                      .info()
                      .command()
                      .filter(program -> !program.endsWith("sh"))
                      .isPresent());
      child.process().orElseThrow().destroyForcibly();
      await().untilAsserted(() -> assertThat(child.process()).isEmpty());
    } finally {
      neglectfulParent.destroy();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TINYHOP_MONGODB_URL", "TINYHOP_MONGODB_URL_FILE"})
  void aStoreGivenInTheSettingsIsNotStarted(String setting) {
    Stack own = stack(Map.of(setting, "/given"));
    assertThat(own.names()).doesNotContain("mongodb").contains("rabbitmq");
    assertThat(own.serviceSettings().entrySet())
        .filteredOn(entry -> entry.getKey().contains("MONGODB"))
        .containsExactly(Map.entry(setting, "/given"));
  }

  @Test
  void replicasHaveNamesAndPortsOfTheirOwn() {
    Stack replicated = stack(Map.of("TINYHOP_REDIRECT_REPLICAS", "2"));
    assertThat(replicated.names()).contains("redirect-service", "redirect-service-2");
    assertThat(replicated.names().stream().map(replicated::port)).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "65536", "http", "-1", "99999999999"})
  void aPortThatIsNoPortIsRefused(String value) {
    assertThatThrownBy(() -> stack(Map.of("TINYHOP_PORT", value)))
        .hasMessageContaining("TINYHOP_PORT must be a number from 1 to 65535");
  }

  @Test
  void theHomeIsPrivate() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home())))
        .isEqualTo("rwx------");
  }

  private Path home() {
    return folder.resolve("a home with spaces");
  }

  private Stack stack(Map<String, String> more) {
    var settings = new HashMap<>(Map.of("TINYHOP_PORT", Integer.toString(port)));
    settings.putAll(more);
    return new Stack(CHECKOUT, home(), settings);
  }
}
