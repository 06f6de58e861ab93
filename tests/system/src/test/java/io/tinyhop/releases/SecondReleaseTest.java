package io.tinyhop.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoClient;
import com.mongodb.client.model.Updates;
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
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens what release 2.0 wrote, and holds today's answers to those that it gave. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecondReleaseTest {
  private static final Path SAMPLES = Samples.FOLDER.resolveSibling("2.0");
  private static final Path HOME = Checkout.root().resolve("tests/system/target/second-release");

  private Stack stack;
  private MongoClient mongo;
  private Client anyone;
  private JsonNode credentials;

  @BeforeAll
  void restoreAndStart() throws IOException {
    stack = Samples.restored(SAMPLES, HOME);
    Samples.fillSpool(SAMPLES, stack);
    mongo = Samples.startMongoDb(stack);
    stack.up();
    anyone = new Client(stack.address()).withHeader("Host", "s.example");
    credentials = Json.read(Files.readString(SAMPLES.resolve("credentials.json")));
  }

  @AfterAll
  void stop() {
    stack.down();
    mongo.close();
  }

  private Client as(String caller) {
    return caller.isEmpty() ? anyone : anyone.withToken(credentials.required(caller).asText());
  }

  @Test
  @Order(1)
  void everyAnswerIsTheSameButForWhatTheChangelogSays() throws IOException {
    // The link under a blocked host gains that host as a reason, which is one more version.
    await()
        .until(() -> as("ada").get("/api/links/hosted").json().at("/blockedBy/hosts").size() == 1);

    for (String line : Files.readAllLines(SAMPLES.resolve("answers.jsonl"))) {
      JsonNode then = Json.read(line);
      then.findParents("version").stream()
          .filter(link -> link.path("code").asText().equals("hosted"))
          .forEach(link -> ((ObjectNode) link).put("version", link.get("version").asInt() + 1));
      then.findParents("state").stream()
          .filter(item -> item.has("shortUrl"))
          .forEach(link -> ((ObjectNode) link).set("status", ((ObjectNode) link).remove("state")));
      String path = then.get("path").asText();

      assertHolds(
          path, as(then.get("caller").asText()).get(path).expect(200).json(), then.get("answer"));
    }
  }

  /** Fields may have been added. */
  private static void assertHolds(String place, JsonNode now, JsonNode then) {
    if (then.isObject()) {
      then.properties()
          .forEach(
              field ->
                  assertHolds(
                      place + " " + field.getKey(), now.path(field.getKey()), field.getValue()));
    } else if (then.isArray()) {
      assertThat(now).as(place).hasSameSizeAs(then);
      IntStream.range(0, then.size())
          .forEach(n -> assertHolds(place + " " + n, now.get(n), then.get(n)));
    } else {
      assertThat(now).as(place).isEqualTo(then);
    }
  }

  @Test
  @Order(2)
  void everyLinkKeepsItsTerms() {
    Map.of(
            "papers", 401, "vault", 401, "once", 410, "soon", 404, "ever", 308, "gone", 410,
            "banned", 410, "hosted", 410)
        .forEach((code, status) -> anyone.visit(code).expect(status));
    as("bob").visit("papers").expect(302);
    anyone.withHeader("Link-Password", "only-a-sample").visit("vault").expect(302);
    for (String oneLeft : List.of("twice", "late")) {
      anyone.visit(oneLeft).expect(302);
      anyone.visit(oneLeft).expect(410);
    }
    Map.of("paused", "closed", "old", "old", "wiki/a", "wiki/a")
        .forEach(
            (path, end) ->
                assertThat(anyone.visit(path).location()).isEqualTo("https://example.com/" + end));
    Client go = anyone.withHeader("Host", "go.example");
    assertThat(go.visit("SPRING").location()).isEqualTo("https://example.com/spring");
    assertThat(go.get("/robots.txt").body()).contains("Disallow");
    as("ada").post("/api/links/gone/restore", Map.of()).expect(200);
    assertThat(as("ada").get("/api/links?status=used-up").json().findValuesAsText("code"))
        .containsExactlyInAnyOrder("once", "twice", "late");
  }

  @Test
  @Order(2)
  void spooledClicksCountAndAWebhookKeepsWhatItIsOwed() {
    Client ada = as("ada");
    await().atMost(Duration.ofSeconds(30)).until(() -> ada.link("waiting").clicks() == 3);
    assertThat(ada.get("/api/clicks?code=waiting").json().findValuesAsText("campaign"))
        .containsOnly("spooled");

    Reply webhooks = ada.get("/api/webhooks").expect(200);
    assertThat(webhooks.text("/items/0/paused")).isEqualTo("false");
    assertThat(
            ada.get("/api/webhooks/" + webhooks.text("/items/0/id") + "/deliveries")
                .json()
                .findValuesAsText("type"))
        .contains("link.updated", "link.clicked");
  }

  @ParameterizedTest
  @Order(2)
  @ValueSource(strings = {"csv", "jsonl"})
  void exportsOpenWhole(String format) throws IOException {
    Client newcomer = anyone.newAccount().client();
    String file =
        Files.readString(SAMPLES.resolve("links." + format))
            .replaceAll("\\b(menu|vault|choice|paused)\\b", "$1" + format);

    new Imports(newcomer).run(file);

    for (String code : List.of("menu", "vault", "choice", "paused")) {
      JsonNode stored = as("ada").get("/api/links/" + code).json();
      JsonNode imported = newcomer.get("/api/links/" + code + format).expect(200).json();
      assertThat(
              List.of(
                  "title",
                  "tags",
                  "hasPassword",
                  "rules",
                  "split",
                  "disabled",
                  "fallbackUrl",
                  "createdAt"))
          .allSatisfy(
              field ->
                  assertThat(imported.get(field))
                      .as(code + " " + field)
                      .isEqualTo(stored.get(field)));
    }
  }

  @Test
  @Order(3)
  void newerDataStopsEveryServiceAndRefusesAStart() {
    List<String> services =
        List.of("auth-service", "link-service", "redirect-service", "counter-worker", "expiry-job");

    mongo
        .getDatabase("tinyhop")
        .getCollection("dataVersion")
        .updateOne(new Document(), Updates.inc("version", 1));

    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> services.stream().allMatch(name -> stack.process(name).isEmpty()));
    assertThatThrownBy(() -> stack.start("auth-service"))
        .hasMessageContaining("has data version 4");
  }
}
