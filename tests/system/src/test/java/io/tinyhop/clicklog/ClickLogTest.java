package io.tinyhop.clicklog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.batches.Click;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Json;
import io.tinyhop.client.Link;
import io.tinyhop.client.PastClicks;
import io.tinyhop.runner.Stack;
import io.tinyhop.runner.demo.ClickSender;
import io.tinyhop.servers.Ports;
import io.tinyhop.stacks.Stacks;
import io.tinyhop.testing.Checkout;
import io.tinyhop.testing.SeaweedFs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * The click log with S3, on a stack of its own in which MongoDB keeps copied clicks for a second.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClickLogTest {
  private static final Path HOME = Checkout.root().resolve("tests/system/target/click-log");
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final Duration PATIENCE = Duration.ofSeconds(100);

  private final SeaweedFs store = new SeaweedFs(HOME.resolve("seaweedfs"));
  private final Map<String, String> settings = new HashMap<>(store.settings());
  private Stack stack;
  private Client anyone;
  private Client admin;
  private S3Client s3;

  @BeforeAll
  void start() throws IOException {
    org.assertj.core.util.Files.delete(HOME.toFile());
    store.launch();
    String password = UUID.randomUUID().toString();
    settings.putAll(
        Map.of(
            "TINYHOP_PORT", String.valueOf(Ports.free()),
            "TINYHOP_ADMIN_USERNAME", "admin",
            "TINYHOP_ADMIN_PASSWORD", password,
            "TINYHOP_CLICK_LOG_COPIED_TTL", "1s",
            "TINYHOP_CLICK_LOG_LARGEST_ITEM", "64K",
            "TINYHOP_PURGE_CRON", "*/2 * * * * ?"));
    settings.put("TINYHOP_TRUSTED_PROXIES", "127.0.0.1");
    settings.put("TINYHOP_UNCOUNTED_NETWORKS", "2001:db8::/32, 198.18.5.0/24");
    stack = Stacks.in(HOME.resolve("stack"), settings);
    Runtime.getRuntime().addShutdownHook(new Thread(stack::down));
    stack.up();
    anyone = new Client(stack.address());
    admin =
        anyone.withToken(
            await()
                .atMost(PATIENCE)
                .until(() -> anyone.signIn("admin", password), reply -> reply.status() == 200)
                .text("/token"));
    s3 =
        S3Client.builder()
            .endpointOverride(URI.create(settings.get("TINYHOP_S3_ENDPOINT")))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .httpClientBuilder(UrlConnectionHttpClient.builder())
            .credentialsProvider(
                () ->
                    AwsBasicCredentials.create(
                        settings.get("TINYHOP_S3_ACCESS_KEY"),
                        settings.get("TINYHOP_S3_SECRET_KEY")))
            .build();
  }

  @AfterAll
  void stop() {
    store.close();
    stack.down();
  }

  @Test
  void everyClickIsReadOnceAndInOrderAcrossEveryChangeOfBackendAndStrategy() {
    Log log = new Log();
    assertThat(log.owner.get("/api/me/click-log").text("/backend")).isEqualTo("LOCAL-REMOTE");
    List<String> inSingles = new ArrayList<>(log.click(12_000));
    log.choose("LOCAL-REMOTE", "BATCH");
    List<String> inBatches = new ArrayList<>(log.click(300));
    inBatches.addAll(log.click(300));
    log.choose("LOCAL-REMOTE", "SINGLE-AND-BATCH");
    List<String> inBoth = log.click(300);
    log.choose("LOCAL", "SINGLE");
    log.click(300);
    log.choose("REMOTE", "SINGLE");
    inSingles.addAll(log.click(300));
    inSingles.addAll(inBoth);
    inBatches.addAll(inBoth);
    log.assertReadsWhole();

    log.awaitObjectsHolding("single", inSingles);
    log.awaitObjectsHolding("batch", inBatches);
    assertThat(log.objects("single"))
        .as("the large item is cut")
        .hasSizeGreaterThan(3)
        .allMatch(object -> object.size() <= 64 * 1024);
    assertThat(log.objects("batch")).as("one a minute").hasSizeLessThanOrEqualTo(2);
    await()
        .until(
            () ->
                log.owner.get("/api/clicks?format=csv").status() == 200
                    && log.used("s3-reads") > 0);
    log.assertReadsWhole();
  }

  @Test
  void oneLinksClicksAreFoundWithoutFetchingThePartsThatLackIt() {
    Log log = new Log();
    log.choose("REMOTE", "SINGLE");
    Link rare = log.owner.create("https://example.com/rare");
    ClickSender.send(stack, Stream.of(PastClicks.on(rare, log.account, START, "", "", "")));
    await().until(() -> log.owner.link(rare.code()).clicks() == 1);
    log.click(6000);
    await().atMost(PATIENCE).ignoreExceptions().until(() -> log.linesIn("single").size() == 6001);

    await()
        .until(
            () ->
                log.owner.get("/api/clicks?code=" + rare.code()).json().get("items").size() == 1
                    && log.used("s3-reads") > 0);

    assertThat(log.used("s3-reads")).isLessThan(1000);
  }

  @Test
  void withS3AwayAndTheWorkerKilledMidUploadNothingIsLostOrDoubled() throws Exception {
    Log log = new Log();
    log.awaitObjectsHolding("single", log.click(100));
    signal("STOP");
    try {
      log.click(100);
      // The upload of these hangs. Counting goes on, and they outlive their second in MongoDB.
      await().pollDelay(Duration.ofSeconds(3)).until(() -> log.used("s3-writes") > 0);
      stack.process("counter-worker").orElseThrow().destroyForcibly();
      await().until(() -> stack.process("counter-worker").isEmpty());
      stack.start("counter-worker");
      log.click(100);
      assertThat(log.owner.get("/api/clicks").status())
          .as("a read that needs S3 is refused, not cut short")
          .isEqualTo(503);
    } finally {
      signal("CONT");
    }

    log.awaitObjectsHolding("single", log.sent);
    log.assertReadsWhole();
  }

  @Test
  void writesPastTheBudgetWaitAndReadsPastItAreRefused() {
    Log other = new Log();
    Log log = new Log();
    admin.put(log.budget("s3-writes"), Map.of("bytes", 0)).expect(200);
    log.click(100);
    other.awaitObjectsHolding("single", other.click(100));
    assertThat(log.objects("single")).isEmpty();
    log.assertReadsWhole();

    admin.delete(log.budget("s3-writes")).expect(204);
    log.awaitObjectsHolding("single", log.sent);

    admin.put(log.budget("s3-reads"), Map.of("bytes", 0)).expect(200);
    assertThat(
            await()
                .until(() -> log.owner.get("/api/clicks"), reply -> reply.status() == 429)
                .text("/detail"))
        .contains("s3-reads");
  }

  @Test
  void aDeletedAccountsObjectsGoAndNobodyElses() {
    Log stays = new Log();
    Log leaves = new Log();
    stays.awaitObjectsHolding("single", stays.click(10));
    leaves.awaitObjectsHolding("single", leaves.click(10));

    leaves
        .owner
        .withHeader("Content-Type", "application/json")
        .send(
            "DELETE",
            "/api/me",
            BodyPublishers.ofString("{\"currentPassword\":\"" + leaves.account.password() + "\"}"))
        .expect(200);

    await().atMost(PATIENCE).until(() -> leaves.objects("single").isEmpty());
    stays.assertReadsWhole();
  }

  @Test
  void erasedClicksLeaveEveryObjectAndNoOtherClickDoes() {
    Log log = new Log();
    log.choose("LOCAL-REMOTE", "SINGLE");
    log.awaitObjectsHolding("single", log.click(7000));
    log.choose("LOCAL", "SINGLE");
    List<String> local = log.click(10);
    Link erased = log.links.getLast();
    Predicate<String> stays = click -> !click.contains(erased.code());

    log.owner.delete("/api/links/" + erased.code() + "/clicks").expect(202);

    log.sent.removeIf(stays.negate());
    log.assertReadsWhole();
    assertThat(log.owner.link(erased.code()).clicks()).isZero();
    String range = "stats?from=2026-01-01&to=2026-01-02";
    assertThat(log.owner.get("/api/links/" + erased.code() + "/" + range).text("/clicks"))
        .isEqualTo("0");
    assertThat(log.owner.get("/api/" + range).text("/clicks")).isEqualTo("7010");
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(
            () ->
                assertThat(log.linesIn("single").stream().sorted().toList())
                    .isEqualTo(
                        log.sent.stream()
                            .filter(click -> !local.contains(click))
                            .sorted()
                            .toList()));
    log.assertReadsWhole();

    // The first was made before the erasure, and has been on its way since.
    ClickSender.send(
        stack,
        Stream.of(START, Instant.now())
            .map(time -> PastClicks.on(erased, log.account, time, "", "", "")));
    assertThat(await().until(() -> log.owner.link(erased.code()).clicks(), clicks -> clicks > 0))
        .isOne();
  }

  /** What docs/privacy.md says is stored of a visitor, and that nothing else is. */
  @Test
  void aVisitorsMarksAreOnlyWhereTheManualSaysUnderEachMode() {
    Log log = new Log();
    Map<String, Link> links = new HashMap<>();
    for (String mode : List.of("full", "unless-declined", "totals")) {
      admin.put("/api/admin/domains/" + mode + ".test", Map.of("tracking", mode)).expect(200);
      links.put(
          mode, log.owner.create(Map.of("url", "https://example.com/", "domain", mode + ".test")));
    }
    BiConsumer<Integer, Client> visit =
        (n, visitor) ->
            visitor
                .withHeader("X-Forwarded-For", "198.18." + n + ".77")
                .withUserAgent("curl/8 agentmark" + n)
                .withHeader("Referer", "https://hostmark" + n + ".example/pathmark")
                .get(
                    "/"
                        + links
                            .get(
                                List.of(
                                        "totals",
                                        "unless-declined",
                                        "unless-declined",
                                        "full",
                                        "full")
                                    .get(n - 1))
                            .code()
                        + "?utm_source=sourcemark"
                        + n
                        + "&who=querymark")
                .expect(302);
    Function<String, Client> at = mode -> anyone.withHeader("Host", mode + ".test");
    visit.accept(5, at.apply("full"));
    visit.accept(1, at.apply("totals"));
    visit.accept(2, at.apply("unless-declined").withHeader("Sec-GPC", "1"));
    visit.accept(3, at.apply("unless-declined").withHeader("DNT", "1"));
    visit.accept(4, at.apply("full").withHeader("DNT", "1"));
    await().atMost(PATIENCE).ignoreExceptions().until(() -> log.linesIn("single").size() >= 4);

    assertThat(log.owner.links()).extracting(Link::clicks).containsExactly(1L, 2L, 1L, 0L, 0L);
    assertThat(
            placesOf(
                "(agent|host|source)mark[1235]|198\\.18\\.[1235]\\.|198\\.18\\.4\\.77|querymark"))
        .isEmpty();
    assertThat(placesOf("agentmark4|198\\.18\\.4\\.0|pathmark")).containsExactly("the spool");
    assertThat(placesOf("hostmark4|sourcemark4"))
        .containsExactlyInAnyOrder("MongoDB", "S3", "the spool");
    assertThat(log.owner.get("/api/stats?domain=totals.test").text("/referrers/0/name"))
        .isEqualTo("hidden");

    log.owner
        .delete("/api/links/" + links.get("full").code() + "/clicks?domain=full.test")
        .expect(202);
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofSeconds(1))
        .until(() -> !placesOf("hostmark4").contains("S3"));
  }

  private List<String> placesOf(String marks) {
    return Traces.of(stack, HOME.resolve("stack"), s3).entrySet().stream()
        .filter(place -> Pattern.compile(marks).matcher(place.getValue()).find())
        .map(Map.Entry::getKey)
        .toList();
  }

  @Test
  void clicksPastTheRetentionGo() {
    Log log = new Log();
    log.awaitObjectsHolding("single", log.click(10));
    Map<String, String> hasty = new HashMap<>(settings);
    // Negative, so that the minute under way is past it too.
    hasty.put("TINYHOP_CLICK_LOG_RETENTION", "PT-2M");
    Stacks.in(HOME.resolve("stack"), hasty).start("expiry-job");
    try {
      await()
          .atMost(PATIENCE)
          .until(
              () ->
                  log.objects("single").isEmpty()
                      && log.owner.get("/api/clicks").json().path("items").isEmpty());
      assertThat(log.owner.link(log.links.getFirst().code()).clicks()).isPositive();
    } finally {
      stack.start("expiry-job");
    }
  }

  private void signal(String name) throws Exception {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + store.process().pid())
                .start()
                .waitFor())
        .isZero();
  }

  /** One account's log, and what it should hold. Each click has a referrer of its own. */
  private final class Log {
    final Account account = anyone.newAccount();
    final Client owner = account.client();
    final List<Link> links =
        List.of(owner.create("https://example.com/a"), owner.create("https://example.com/b"));
    final List<String> sent = new ArrayList<>();
    final Random random = new Random(1);

    void choose(String backend, String strategy) {
      owner.put("/api/me/click-log", Map.of("backend", backend, "storage", strategy)).expect(200);
    }

    /** All within the same three minutes, so that items overlap and many clicks share a time. */
    List<String> click(int count) {
      List<Click> clicks =
          IntStream.range(sent.size(), sent.size() + count)
              .mapToObj(
                  n ->
                      PastClicks.on(
                          links.get(n % 2),
                          account,
                          START.plusSeconds(random.nextInt(180)),
                          "",
                          "https://r" + n + "/",
                          ""))
              .toList();
      List<String> added =
          clicks.stream()
              .map(
                  click ->
                      describe(
                          Instant.ofEpochMilli(click.timeMillis()),
                          click.address(),
                          URI.create(click.referrer()).getHost()))
              .toList();
      sent.addAll(added);
      ClickSender.send(stack, clicks.stream());
      await()
          .atMost(PATIENCE)
          .until(
              () ->
                  links.stream().mapToLong(link -> owner.link(link.code()).clicks()).sum()
                      == sent.size());
      return added;
    }

    void assertReadsWhole() {
      assertReads("", _ -> true);
      assertReads(
          "&code=" + links.getFirst().code(), click -> click.contains(links.getFirst().code()));
      assertReads(
          "&from=2026-01-01T00:00:50Z&to=2026-01-01T00:01:10Z",
          click ->
              click.compareTo("2026-01-01T00:00:50Z") >= 0
                  && click.compareTo("2026-01-01T00:01:10Z") < 0);
      assertThat(owner.get("/api/clicks?format=csv").expect(200).body().lines())
          .hasSize(sent.size() + 1);
    }

    private void assertReads(String filter, Predicate<String> wanted) {
      List<String> read = owner.items("/api/clicks?limit=997" + filter, Log::describe);
      assertThat(read.stream().map(click -> click.substring(0, click.indexOf(' ')))).isSorted();
      assertThat(read.stream().sorted().toList())
          .isEqualTo(sent.stream().filter(wanted).sorted().toList());
    }

    void awaitObjectsHolding(String kind, List<String> clicks) {
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofMillis(500))
          .ignoreExceptions()
          .until(() -> linesIn(kind).size() >= clicks.size());
      assertThat(linesIn(kind).stream().sorted().toList())
          .isEqualTo(clicks.stream().sorted().toList());
    }

    /** With nothing but gzip and a JSON parser. */
    List<String> linesIn(String kind) {
      List<String> lines = new ArrayList<>();
      for (S3Object object : objects(kind)) {
        try (var text =
            new GZIPInputStream(
                s3.getObjectAsBytes(get -> get.bucket(SeaweedFs.BUCKET).key(object.key()))
                    .asInputStream())) {
          new String(text.readAllBytes(), UTF_8)
              .lines()
              .map(Json::read)
              .map(Log::describe)
              .forEach(lines::add);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return lines;
    }

    List<S3Object> objects(String kind) {
      return s3.listObjectsV2(
              list ->
                  list.bucket(SeaweedFs.BUCKET).prefix("clicks/" + account.id() + "/" + kind + "/"))
          .contents();
    }

    String budget(String name) {
      return "/api/admin/budgets/" + name + "?suffix=" + account.id();
    }

    long used(String name) {
      return Long.parseLong(admin.get(budget(name)).expect(200).text("/used"));
    }

    static String describe(JsonNode click) {
      return describe(
          Instant.parse(click.get("time").asText()),
          click.get("code").asText(),
          click.get("referrer").asText());
    }

    static String describe(Instant time, String code, String referrer) {
      return time + " " + code + " " + referrer;
    }
  }
}
