package io.tinyhop.link.parts.fields;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.ApiKeys;
import io.tinyhop.identity.Role;
import io.tinyhop.identity.Secrets;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.links.cache.CachedLink;
import io.tinyhop.links.cache.LinkCache;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Takes each declared field through all that handles a link, and fails where one is missed. */
@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
class EveryFieldTest {
  private static final String VIEWER = "viewer-" + UUID.randomUUID();

  /** For each field, a request that sets it to something other than its default. */
  private final Map<String, Map<String, Object>> samples =
      ImmutableMap.<String, Map<String, Object>>builder()
          .putAll(
              Map.of(
                  "url",
                  Map.of("url", "https://example.com/é"),
                  "title",
                  Map.of("title", "Lunch"),
                  "tags",
                  Map.of("tags", List.of("print", "a,b")),
                  "private",
                  Map.of("private", true),
                  "viewers",
                  Map.of("viewers", List.of(VIEWER), "private", true),
                  "expiresAt",
                  Map.of(
                      "expiresAt",
                      Instant.now()
                          .plus(Duration.ofDays(9))
                          .truncatedTo(ChronoUnit.SECONDS)
                          .toString()),
                  "maxClicks",
                  Map.of("maxClicks", 7),
                  "redirectStatus",
                  Map.of("redirectStatus", 307),
                  "forwardQuery",
                  Map.of("forwardQuery", false),
                  "password",
                  Map.of("password", "only-a-sample")))
          .put("neverExpires", Map.of("neverExpires", true))
          .put("startsAt", Map.of("startsAt", "2020-02-02T02:02:02Z"))
          .put("disabled", Map.of("disabled", true))
          .put("fallbackUrl", Map.of("fallbackUrl", "https://example.com/später"))
          .put(
              "rules",
              Map.of(
                  "rules",
                  List.of(
                      Map.of(
                          "url",
                          "https://example.com/a,b",
                          "when",
                          Map.of(
                              "systems",
                              List.of("iOS"),
                              "query",
                              Map.of("a.b", "$c"),
                              "from",
                              "2020-02-02T02:02:02Z")))))
          .put(
              "split",
              Map.of(
                  "split",
                  List.of(
                      Map.of("url", "https://example.com/a", "weight", 1),
                      Map.of("url", "https://example.com/b", "weight", 3))))
          .put("forwardPath", Map.of("forwardPath", true))
          .put("overrideQuery", Map.of("overrideQuery", true))
          .put("crawlable", Map.of("crawlable", true))
          .put("note", Map.of("note", "Printed twice,\n\"by mistake\""))
          .put(
              "card",
              Map.of("card", Map.of("title", "Lunch", "image", "https://example.com/é.png")))
          .buildOrThrow();

  @Inject Accounts accounts;
  @Inject ApiKeys keys;
  @Inject Links links;
  @Inject LinkCache cache;

  @Inject ObjectMapper json;

  @TestHTTPResource("/")
  URI root;

  private String key;

  static List<LinkField<?>> fields() {
    return LinkFields.ALL;
  }

  @BeforeEach
  void signUp() {
    accounts.add(Account.create(VIEWER, "Viewer", "", Role.USER));
    Account account = Account.create("owner-" + UUID.randomUUID(), "Owner", "", Role.USER);
    accounts.add(account);
    key = ApiKeys.PREFIX + Secrets.generate();
    keys.persist(
        new ApiKeys.ApiKey(
            Secrets.hash(key),
            new ObjectId(),
            account.key(),
            account.id(),
            "Test",
            true,
            Instant.now(),
            null,
            null,
            null));
  }

  @Test
  void everyFieldHasASampleAndEverythingStoredHasAField() throws Exception {
    assertThat(samples.keySet())
        .containsExactlyInAnyOrderElementsOf(fields().stream().map(LinkField::name).toList());
    Choices plain = choicesOf(Map.of());
    Set<String> unset = new HashSet<>();
    Stream.of(LinkTerms.class, LinkLabels.class)
        .flatMap(type -> Stream.of(type.getRecordComponents()))
        .forEach(part -> unset.add(part.getName()));
    for (Map<String, Object> sample : samples.values()) {
      Choices changed = choicesOf(sample);
      unset.removeAll(differences(plain.terms(), changed.terms()));
      unset.removeAll(differences(plain.labels(), changed.labels()));
    }
    assertThat(unset).isEmpty();
  }

  @Test
  void eachIsCreatedEditedRecordedAndCached() throws Exception {
    for (LinkField<?> field : fields()) {
      JsonNode plain = create(Map.of());
      JsonNode created = create(samples.get(field.name()));
      assertThat(created.get(field.shownName()))
          .as("create, %s", field)
          .isNotNull()
          .isNotEqualTo(plain.get(field.shownName()));

      String path = "/api/links/" + plain.get("code").asText();
      JsonNode edited =
          json.readTree(call("PATCH", path, json.writeValueAsString(samples.get(field.name()))));
      assertThat(edited.get(field.shownName()))
          .as("edit, %s", field)
          .isEqualTo(created.get(field.shownName()));

      assertThat(json.readTree(call("GET", path + "/history", "")).at("/items/0/changes"))
          .as("history, %s", field)
          .contains(
              json.createObjectNode()
                  .put("field", field.name())
                  .<ObjectNode>set("from", plain.get(field.shownName()))
                  .set("to", edited.get(field.shownName())));

      Link stored = stored(plain.get("code").asText());
      await()
          .untilAsserted(
              () ->
                  assertThat(cache.get(List.of(stored.key())).getFirst().map(CachedLink::terms))
                      .as("cache, %s", field)
                      .contains(stored.terms()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void eachIsExportedAndImported(String format) throws Exception {
    Map<LinkField<?>, String> codes = new HashMap<>();
    for (LinkField<?> field : fields()) {
      codes.put(field, create(samples.get(field.name())).get("code").asText());
    }
    String file = call("GET", "/api/export?format=" + format, "").replace("before-", "after-");
    String report =
        "/api/imports/" + json.readTree(call("POST", "/api/imports", file)).get("id").asText();
    await().until(() -> call("GET", report, "").contains("\"done\""));

    codes.forEach(
        (field, code) ->
            assertThat(Choices.of(stored(code.replace("before-", "after-"))))
                .as("%s", field)
                .isEqualTo(Choices.of(stored(code))));
  }

  @Test
  void theOpenApiDocumentHasEachAndNoOther() throws Exception {
    JsonNode schemas =
        json.readTree(call("GET", "/api/openapi?format=json", "")).at("/components/schemas");
    List<String> names = fields().stream().map(LinkField::name).toList();

    assertThat(namesIn(schemas.at("/LinkEdit/properties")))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(names.stream(), Stream.of("alias")).toList());
    assertThat(namesIn(schemas.at("/LinkRequest/properties")))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(names.stream(), Stream.of("alias", "domain", "reuse", "codeLength"))
                .toList());
    assertThat(namesIn(schemas.at("/Link/properties")))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    namesIn(create(Map.of())).stream(),
                    Stream.of("recentClicks", "check", "blockedBy"))
                .toList());
  }

  private static List<String> namesIn(JsonNode object) {
    return object.propertyStream().map(Map.Entry::getKey).toList();
  }

  private static List<String> differences(Record one, Record other) throws Exception {
    List<String> names = new ArrayList<>();
    for (RecordComponent part : one.getClass().getRecordComponents()) {
      if (!Objects.equals(part.getAccessor().invoke(one), part.getAccessor().invoke(other))) {
        names.add(part.getName());
      }
    }
    return names;
  }

  private Choices choicesOf(Map<String, Object> sample) throws Exception {
    return Choices.of(stored(create(sample).get("code").asText()));
  }

  private Link stored(String code) {
    return links.findById(LinkKeys.of(code));
  }

  private JsonNode create(Map<String, Object> sample) throws Exception {
    Map<String, Object> request =
        new HashMap<>(
            Map.of("url", "https://example.com/", "alias", "before-" + UUID.randomUUID()));
    request.putAll(sample);
    return json.readTree(call("POST", "/api/links", json.writeValueAsString(request)));
  }

  private String call(String method, String path, String body) throws Exception {
    var request =
        HttpRequest.newBuilder(root.resolve(path))
            .header("Authorization", "Bearer " + key)
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(body));
    try (HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      var reply = http.send(request.build(), BodyHandlers.ofString());
      assertThat(reply.statusCode()).as("%s %s: %s", method, path, reply.body()).isLessThan(300);
      return reply.body();
    }
  }
}
