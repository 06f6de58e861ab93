package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Json;
import io.tinyhop.client.Link;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RulesTest extends Journey {
  private static final String IPHONE =
      "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1";
  private static final String TAKEN = "https://example.com/taken";

  private static Map<String, Object> rule(String url, Object... when) {
    var conditions = new HashMap<Object, Object>();
    for (int i = 0; i < when.length; i += 2) {
      conditions.put(when[i], when[i + 1]);
    }
    return Map.of("url", url, "when", conditions);
  }

  private Link withRules(Object... rules) {
    return owner.create(Map.of("url", newUrl(), "rules", List.of(rules)));
  }

  /** Past the gateway, which lets no client name its own address or country. */
  private Client from(String address) {
    return anyone.at(replicas().getFirst()).withUserAgent(CHROME).withHeader("X-Real-IP", address);
  }

  @Test
  void eachConditionTakesItsVisitorsAndNoOthers() {
    Client usual = from("198.51.100.1");
    record Case(String name, Object value, Client visitor, String query) {}
    for (Case tried :
        List.of(
            new Case("systems", List.of("ios"), usual.withUserAgent(IPHONE), ""),
            new Case("devices", List.of("tablet", "PHONE"), usual.withUserAgent(IPHONE), ""),
            new Case("browsers", List.of("safari"), usual.withUserAgent(IPHONE), ""),
            new Case("countries", List.of("fr"), usual.withHeader("X-Visitor-Country", "FR"), ""),
            new Case(
                "languages",
                List.of("de"),
                usual.withHeader("Accept-Language", "en;q=0.5, de-AT"),
                ""),
            new Case("networks", List.of("192.0.2.128/25"), from("192.0.2.200"), ""),
            new Case("networks", List.of("2001:db8::/32"), from("2001:db8::7"), ""),
            new Case("query", Map.of("a", "b c"), usual, "?a=b+c"),
            new Case("query", Collections.singletonMap("a", null), usual, "?a"))) {
      Link link = withRules(rule(TAKEN, tried.name(), tried.value()));
      assertThat(tried.visitor().visit(link.code() + tried.query()).location())
          .as("%s", tried)
          .startsWith(TAKEN);
      assertThat(usual.withHeader("Accept-Language", "en, de;q=0.9").visit(link.code()).location())
          .as("%s", tried)
          .isEqualTo(link.url());
    }
  }

  @Test
  void theFirstRuleWhoseConditionsAllHoldWinsAndTheClickRecordsIt() {
    String past = Instant.now().minusSeconds(60).toString();
    Link link =
        withRules(
            rule("https://example.com/over", "until", past),
            rule("https://example.com/both", "systems", List.of("iOS"), "languages", List.of("fr")),
            rule(TAKEN, "from", past, "systems", List.of("iOS")),
            rule("https://example.com/late", "devices", List.of("phone")));
    assertThat(anyone.withUserAgent(IPHONE).visit(link.code()).location()).isEqualTo(TAKEN);
    assertThat(
            owner
                .get("/api/links/" + link.code() + "/destination?system=ios&device=phone")
                .expect(200)
                .text("/rule"))
        .isEqualTo("2");
    assertThat(owner.get("/api/links/" + link.code() + "/destination").text("/url"))
        .isEqualTo(link.url());
    counted(owner, link, 1);
    assertThat(owner.get("/api/clicks?code=" + link.code()).text("/items/0/destination"))
        .isEqualTo(TAKEN);
  }

  @Test
  void aSplitFollowsItsWeightsAndKeepsEachVisitorToOneSide() {
    Link link =
        owner.create(
            Map.of(
                "url",
                newUrl(),
                "split",
                List.of(Map.of("url", TAKEN, "weight", 1), Map.of("url", newUrl(), "weight", 3))));
    Supplier<List<String>> round =
        () ->
            IntStream.range(0, 400)
                .mapToObj(
                    n -> from("10.0." + n / 200 + "." + n % 200).visit(link.code()).location())
                .toList();
    List<String> first = round.get();
    // Six standard deviations either way.
    assertThat(Collections.frequency(first, TAKEN)).isBetween(48, 152);
    assertThat(round.get()).isEqualTo(first).doesNotContain(link.url());
    counted(owner, link, 800);
    assertThat(owner.get("/api/links/" + link.code() + "/stats").json().get("destinations"))
        .contains(
            Json.read(
                "{\"name\":\""
                    + TAKEN
                    + "\",\"clicks\":"
                    + 2 * Collections.frequency(first, TAKEN)
                    + "}"));
  }

  @Test
  void aRefusalNamesItsPlace() {
    var good = rule(TAKEN, "systems", List.of("iOS"));
    Map.<String, Map<String, Object>>of(
            "rules[2].when.countries",
                Map.of("rules", List.of(good, good, rule(TAKEN, "countries", List.of("UK")))),
            "rules[0].when", Map.of("rules", List.of(rule(TAKEN))),
            "rules[0].when.city", Map.of("rules", List.of(rule(TAKEN, "city", "Paris"))),
            "rules[0].when.networks",
                Map.of("rules", List.of(rule(TAKEN, "networks", List.of("10.0.0.0/33")))),
            "rules[0].url",
                Map.of(
                    "rules", List.of(rule(stack.address() + "/loop", "systems", List.of("iOS")))),
            "rules", Map.of("rules", Collections.nCopies(51, good)),
            "split", Map.of("split", List.of(Map.of("url", TAKEN, "weight", 1))),
            "split[1].weight",
                Map.of(
                    "split",
                    List.of(
                        Map.of("url", TAKEN, "weight", 1), Map.of("url", TAKEN, "weight", 0.5))),
            "fallbackUrl", Map.of("fallbackUrl", "javascript:alert(1)"),
            "redirectStatus", Map.of("rules", List.of(good), "redirectStatus", 301))
        .forEach(
            (place, fields) -> {
              var request = new HashMap<>(fields);
              request.put("url", newUrl());
              assertInvalid(owner.tryCreate(request), place);
            });
  }

  @Test
  void everyDestinationOfALinkObeysAHostBlock() {
    String host = "blocked-" + UUID.randomUUID() + ".example";
    var random = new Random(15);
    Map<Map<String, Object>, String> places = new HashMap<>();
    for (int round = 0; round < 24; round++) {
      List<String> names =
          List.of(
              "url", "fallbackUrl", "rules[0].url", "rules[1].url", "split[0].url", "split[1].url");
      String place = names.get(round % names.size());
      String bad =
          "https://"
              + (random.nextBoolean() ? "www." : "")
              + (random.nextBoolean() ? host.toUpperCase(Locale.ROOT) : host)
              + (random.nextBoolean() ? "." : "")
              + "/"
              + round;
      Function<String, String> at = name -> name.equals(place) ? bad : newUrl();
      places.put(
          Map.of(
              "url",
              at.apply("url"),
              "fallbackUrl",
              at.apply("fallbackUrl"),
              "rules",
              List.of(
                  rule(at.apply("rules[0].url"), "systems", List.of("iOS")),
                  rule(at.apply("rules[1].url"), "systems", List.of("Linux"))),
              "split",
              List.of(
                  Map.of("url", at.apply("split[0].url"), "weight", 1),
                  Map.of("url", at.apply("split[1].url"), "weight", 1))),
          place);
    }
    List<Link> made = places.keySet().stream().map(owner::create).toList();
    Link deleted = owner.create(places.keySet().iterator().next());
    owner.deleteLink(deleted.code());
    Link clean = owner.create(newUrl());

    admin().put("/api/admin/blocked-hosts/" + host, Map.of()).expect(200, 201, 204);

    made.forEach(
        link ->
            await().untilAsserted(() -> assertProblem(anyone.visit(link.code()), 410, "blocked")));
    places.forEach(
        (fields, place) -> {
          assertInvalid(owner.tryCreate(fields), place);
          assertInvalid(owner.patch("/api/links/" + clean.code(), fields), place);
        });
    assertProblem(
        owner.post("/api/links/" + deleted.code() + "/restore", Map.of()), 422, "invalid-input");
  }
}
