package io.tinyhop.releases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import io.tinyhop.runner.Stack;
import io.tinyhop.runner.backup.Backups;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.Stacks;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.bson.BsonDocument;
import org.bson.Document;

/** Puts what a release wrote where that release left it, before any service starts. */
final class Samples {
  static final Path FOLDER =
      Checkout.root().resolve("tests/system/src/test/resources/releases/1.0");

  private Samples() {}

  /**
   * A stack that is down, with a release's backup in it, and with lifetimes that the samples stay
   * within.
   */
  static Stack restored(Path samples, Path home) {
    org.assertj.core.util.Files.delete(home.toFile());
    Stack stack =
        Stacks.in(
            home,
            Map.of(
                "TINYHOP_PORT",
                String.valueOf(Ports.free()),
                "TINYHOP_LINK_LIFETIME",
                "P100Y",
                "TINYHOP_CLICK_LOG_LOCAL_TTL",
                "20000d",
                "TINYHOP_CLICK_LOG_RETENTION",
                "20000d",
                "TINYHOP_NEVER_EXPIRE",
                "on",
                "TINYHOP_PURGE_AFTER",
                "20000d",
                "TINYHOP_PURGE_CRON",
                "*/2 * * * * ?",
                "TINYHOP_BASE_URL",
                "https://s.example"));
    Runtime.getRuntime().addShutdownHook(new Thread(stack::down));
    new Backups(stack).restore(List.of("--replace", samples.resolve("tinyhop.backup").toString()));
    return stack;
  }

  static MongoClient startMongoDb(Stack stack) {
    stack.launch("rabbitmq");
    stack.start("mongodb");
    MongoClient mongo = MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"));
    // Else it would remove the reports and the counted batches, which grow old.
    mongo
        .getDatabase("admin")
        .runCommand(new Document("setParameter", 1).append("ttlMonitorEnabled", false));
    return mongo;
  }

  /** Adds to the restored backup. Each file is named after its collection. */
  static void insertDocuments(MongoDatabase database) throws IOException {
    for (Path file :
        Stream.concat(filesIn("documents").stream(), filesIn("search").stream()).toList()) {
      String name = file.getFileName().toString();
      try (InputStream bytes = Files.newInputStream(file);
          InputStream text = name.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes) {
        database
            .getCollection(name.substring(0, name.indexOf('.')), BsonDocument.class)
            .insertMany(
                new String(text.readAllBytes(), UTF_8).lines().map(BsonDocument::parse).toList());
      }
    }
  }

  static void fillSpool(Path samples, Stack stack) throws IOException {
    Path spool =
        Files.createDirectories(Path.of(stack.serviceSettings().get("TINYHOP_SPOOL_DIR"), "0"));
    for (Path file : filesIn(samples.resolve("spool").toString())) {
      Files.copy(file, spool.resolve(file.getFileName()));
    }
  }

  /** The sample holds a command for each key. */
  static void fillRedis(Stack stack, String role) throws IOException {
    stack.start("redis-" + role);
    String port = Integer.toString(stack.port("redis-" + role));
    Process cli =
        new ProcessBuilder(Toolchain.program("redis-cli").toString(), "-p", port)
            .redirectInput(FOLDER.resolve("redis/" + role + ".txt").toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(cli.inputReader(UTF_8).readAllLines())
        .isNotEmpty()
        .allMatch(reply -> reply.matches("OK|\\d+"));
  }

  /** RabbitMQ refuses a service that declares one of these queues with other arguments. */
  static void fillQueues(Stack stack) throws Exception {
    stack.start("rabbitmq");
    var broker = new ConnectionFactory();
    broker.setUri(stack.serviceSettings().get("TINYHOP_RABBITMQ_URL"));
    try (var connection = broker.newConnection()) {
      Channel channel = connection.createChannel();
      for (String line : Files.readAllLines(FOLDER.resolve("rabbitmq/queues.jsonl"))) {
        Document queue = Document.parse(line);
        channel.queueDeclare(
            queue.getString("name"), true, false, false, queue.get("arguments", Document.class));
      }
      channel.confirmSelect();
      for (Path batch : filesIn("rabbitmq/batches")) {
        channel.basicPublish(
            "",
            "tinyhop.clicks.0",
            MessageProperties.MINIMAL_PERSISTENT_BASIC,
            Files.readAllBytes(batch));
      }
      channel.waitForConfirmsOrDie(10_000);
    }
  }

  private static List<Path> filesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(FOLDER.resolve(folder))) {
      return files.sorted().toList();
    }
  }
}
