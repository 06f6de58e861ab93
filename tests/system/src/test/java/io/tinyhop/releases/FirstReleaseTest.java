package io.tinyhop.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Json;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.Stack;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens what release 1.0 wrote. The samples are never written again: a later format adds its own.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FirstReleaseTest {
  private static final Path HOME = Checkout.root().resolve("tests/system/target/first-release");
  private static final String PASSWORD = "only-a-sample";
  private static final List<String> COLLECTIONS =
      List.of(
          "accounts",
          "allowances",
          "apiKeys",
          "blockedHosts",
          "countedBatches",
          "counters",
          "days",
          "departures",
          "domains",
          "histories",
          "imports",
          "leases",
          "links",
          "logChoices",
          "logParts",
          "searchPages",
          "searchSegments",
          "sessions",
          "signingKeys");

  private final Set<String> sampled = new HashSet<>();
  private MongoClient mongo;
  private MongoDatabase database;
  private Document lease;
  private Stack stack;
  private Client anyone;

  @BeforeAll
  void restoreAndStart() throws Exception {
    stack = Samples.restored(Samples.FOLDER, HOME);
    mongo = Samples.startMongoDb(stack);
    database = mongo.getDatabase("tinyhop");
    Samples.insertDocuments(database);
    for (String name : database.listCollectionNames()) {
      if (database.getCollection(name).countDocuments() > 0) {
        sampled.add(name);
      }
    }
    lease = database.getCollection("leases").find(Filters.eq("purge")).first();
    Samples.fillSpool(Samples.FOLDER, stack);
    Samples.fillRedis(stack, "cache");
    Samples.fillRedis(stack, "limits");
    Samples.fillQueues(stack);
    stack.up();
    anyone = new Client(stack.address());
  }

  @AfterAll
  void stop() {
    stack.down();
    mongo.close();
  }

  private Client signedIn(String username) {
    return anyone.withToken(anyone.signIn(username, PASSWORD).expect(200).text("/token"));
  }

  @Test
  void documentsLoggedClicksAndSpooledBatchesOpenWhole() {
    Client ada = signedIn("ada");

    // Three were counted and logged, and two waited in the spool.
    patiently().until(() -> ada.link("menu").clicks() == 5);
    Reply statistics = ada.get("/api/links/menu/stats?from=2026-12-01&to=2026-12-31");
    assertThat(statistics.json().get("referrers"))
        .hasToString("[{\"name\":\"news.example\",\"clicks\":5}]");
    assertThat(ada.get("/api/clicks?code=menu").json().findValuesAsText("referrer"))
        .hasSize(5)
        .containsOnly("news.example");
    assertThat(ada.get("/api/links/menu/history").text("/items/0/changes/0/to")).isEqualTo("=Café");
    assertThat(ada.get("/api/links?q=caf&tag=print").json().findValuesAsText("code"))
        .containsExactly("menu");
    assertThat(ada.get("/api/keys").text("/items/0/name")).isEqualTo("Reports");
    assertThat(anyone.withHeader("Host", "go.example").get("/").location())
        .isEqualTo("https://example.com/home");
    ada.tryCreate(Map.of("url", "https://blocked.example/")).expect(422);
    anyone.visit("gone").expect(410);
    assertProtected("");
  }

  @Test
  void everyCollectionOfTheReleaseHasASample() {
    assertThat(sampled).containsExactlyInAnyOrderElementsOf(COLLECTIONS);
  }

  @Test
  void aTokenAndAKeyStillWork() throws IOException {
    JsonNode credentials = Json.read(Files.readString(Samples.FOLDER.resolve("credentials.json")));
    Client session = anyone.withToken(credentials.required("token").asText());
    Client reader = anyone.withToken(credentials.required("readKey").asText());

    assertThat(session.get("/api/keys").expect(200).text("/items/0/name")).isEqualTo("Sample");
    assertThat(reader.get("/api/me").expect(200).text("/username")).isEqualTo("cyd");
    reader.tryCreate(Map.of("url", "https://example.com/")).expect(403);
  }

  @Test
  void foldedDaysAndTheLogKeepEveryClick() {
    Client cyd = signedIn("cyd");

    for (String path : List.of("/api/links/daily/stats", "/api/stats")) {
      JsonNode november = cyd.get(path + "?from=2026-11-01&to=2026-11-30").expect(200).json();
      assertThat(november.required("series").findValuesAsText("clicks"))
          .hasSize(30)
          .containsOnly("1");
      assertThat(november.get("referrers"))
          .hasToString("[{\"name\":\"news.example\",\"clicks\":30}]");
      assertThat(november.get("browsers")).hasToString("[{\"name\":\"Chrome\",\"clicks\":30}]");
    }
    assertThat(cyd.get("/api/clicks?code=daily").json().required("items")).hasSize(30);
    assertThat(cyd.get("/api/me/click-log").expect(200).text("/backend")).isEqualTo("LOCAL");
  }

  @Test
  void queuedBatchesCountOnceAlthoughOneWasPartlyCounted() {
    Client cyd = signedIn("cyd");
    Client fay = signedIn("fay");

    // The batch has a click for each link, and the worker was killed between the two.
    patiently().until(() -> fay.link("late").clicks() == 1 && cyd.link("queued").allClicks() == 1);

    assertThat(fay.link("early").clicks()).isOne();
    assertThat(fay.get("/api/stats?from=2026-12-20&to=2026-12-20").text("/clicks")).isEqualTo("2");
    assertThat(fay.get("/api/clicks").json().findValuesAsText("code"))
        .containsExactlyInAnyOrder("early", "late");
    assertThat(cyd.get("/api/clicks?code=queued").text("/items/0/referrer"))
        .isEqualTo("queue.example");
  }

  @Test
  void importReportsOpenAndOneThatWasCutOffSaysSo() {
    JsonNode finished =
        new Imports(signedIn("cyd")).report("/api/imports/6b30fb642991d8870770a24b");
    JsonNode cutOff = new Imports(signedIn("dan")).report("/api/imports/6b30fb682991d8870770a260");

    assertThat(finished.get("state").asText()).isEqualTo("done");
    assertThat(finished.get("imported").asInt()).isOne();
    assertThat(finished.at("/problems/0/row").asInt()).isEqualTo(3);
    assertThat(cutOff.get("state").asText()).isEqualTo("failed");
    assertThat(cutOff.get("imported").asInt()).isEqualTo(1000);
  }

  @Test
  void theLinkOfADeletedAccountIsStillRemoved() {
    patiently().until(() -> anyone.visit("left").status() == 410);

    assertThat(database.getCollection("links").find().map(Document::toJson))
        .noneMatch(link -> link.contains("example.com/left"));
  }

  @Test
  void thePurgeTakesOverItsLease() {
    patiently()
        .untilAsserted(
            () -> assertThat(purgeLease().get("holder")).isNotEqualTo(lease.get("holder")));
  }

  @Test
  void cachedLinksKeepTheirTerms() {
    assertThat(anyone.visit("cached?dropped=1").expect(308).header("Location"))
        .isEqualTo("https://example.com/cached");
    assertProtected("-cached");
  }

  @Test
  void knobsStayAsTheyWereSet() {
    Client admin = signedIn("admin");

    JsonNode throttle = admin.get("/api/admin/throttles/create?suffix=cyd").expect(200).json();
    assertThat(Stream.of("rps", "burst", "window").map(knob -> throttle.required(knob).asInt()))
        .containsExactly(7, 3, 11);
    assertThat(admin.get("/api/admin/budgets/writes").text("/bytes")).isEqualTo("987654321");
    assertThat(admin.get("/api/admin/budgets/writes?suffix=dan").text("/bytes")).isEqualTo("200");
  }

  @Test
  void aLinkDated1969IsSeenByItsOwnerAndByModeration() {
    Client cyd = signedIn("cyd");
    Client admin = signedIn("admin");
    assertThat(anyone.visit("moon").location()).isEqualTo("https://moon.example/landing");
    assertThat(cyd.link("moon").createdAt()).isEqualTo("1969-07-20T20:17:00Z");

    assertThat(cyd.links().getLast().code()).isEqualTo("moon");
    assertThat(cyd.get("/api/links?q=eagle").json().findValuesAsText("code"))
        .containsExactly("moon");
    assertThat(admin.get("/api/admin/links?host=moon.example").json().findValuesAsText("code"))
        .containsExactly("moon");
    admin.put("/api/admin/blocked-hosts/moon.example", Map.of()).expect(200);
    patiently().until(() -> anyone.visit("moon").status() == 410);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void exportsOpenWhole(String format) throws IOException {
    Client newcomer = anyone.newAccount().client();
    String file =
        Files.readString(Samples.FOLDER.resolve("links." + format))
            .replaceAll("\\b(menu|board|vault|twice)\\b", "$1" + format);

    JsonNode report = new Imports(newcomer).run(file);

    assertThat(report.get("imported").asInt()).as("%s", report).isEqualTo(4);
    assertThat(newcomer.link("menu" + format).clicks()).isEqualTo(3);
    assertThat(newcomer.get("/api/links/menu" + format).text("/title")).isEqualTo("=Café");
    assertProtected(format);
  }

  private Document purgeLease() {
    return database.getCollection("leases_v3").find(Filters.eq("purge")).first();
  }

  private static ConditionFactory patiently() {
    return await().atMost(Duration.ofSeconds(30));
  }

  private void assertProtected(String suffix) {
    anyone.visit("board" + suffix).expect(401);
    signedIn("bob").visit("board" + suffix).expect(302);
    anyone.visit("vault" + suffix).expect(401);
    anyone.withHeader("Link-Password", PASSWORD).visit("vault" + suffix).expect(302);
    anyone.visit("twice" + suffix).expect(302);
    anyone.visit("twice" + suffix).expect(410);
  }
}
