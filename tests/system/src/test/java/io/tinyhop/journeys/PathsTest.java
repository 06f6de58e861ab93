package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Link;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest extends Journey {
  private static String unused() {
    return "p" + UUID.randomUUID();
  }

  @Test
  void anAliasMayHaveSlashesAndTheLongestMatchWins() {
    String top = unused();
    owner.create(
        Map.of(
            "url", "https://example.com/browse/{path}?from=go", "alias", top, "forwardPath", true));
    Link deep = owner.create(Map.of("url", newUrl(), "alias", top + "/docs/hr"));

    assertThat(deep.shortUrl()).endsWith("/" + top + "/docs/hr");
    assertThat(anyone.withUserAgent(CHROME).visit(deep.code()).location()).isEqualTo(deep.url());
    assertThat(anyone.visit(top + "/ABC-123?x=1").location())
        .isEqualTo("https://example.com/browse/ABC-123?from=go&x=1");
    assertThat(anyone.visit(top + "/docs/hr/more").location())
        .startsWith("https://example.com/browse/docs/hr/more");
    assertThat(owner.link(top + "%2Fdocs%2Fhr").id()).isEqualTo(deep.id());
    await()
        .untilAsserted(
            () ->
                assertThat(owner.get("/api/stats").json().get("topLinks").findValuesAsText("code"))
                    .contains(deep.code()));
    assertProblem(
        stranger.tryCreate(Map.of("url", newUrl(), "alias", top + "/mine")), 409, "alias-taken");
  }

  @Test
  void aPathIsForwardedOnlyWhereItWasAskedFor() {
    Link plain = owner.create(newUrl());
    assertProblem(anyone.visit(plain.code() + "/more"), 404, "not-found");
    assertProblem(anyone.visit("a/".repeat(3000)), 404, "not-found");
    String go =
        owner
            .create(
                Map.of(
                    "url",
                    "https://example.com/wiki?a=1&b=2",
                    "forwardPath",
                    true,
                    "overrideQuery",
                    true))
            .code();
    assertThat(anyone.visit(go + "/x/y?a=3").location())
        .isEqualTo("https://example.com/wiki/x/y?b=2&a=3");
    assertThat(anyone.at(replicas().getFirst()).visit(go + "/%2e%2e/admin").status())
        .isEqualTo(404);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "api/x",
        "APP/x",
        "q/x",
        ".well-known/x",
        "rest/v3",
        "rest/health",
        "a/../b",
        "a//b",
        "/a",
        "a/",
        "1/2/3/4/5/6/7/8/9"
      })
  void someAliasesAreRefused(String alias) {
    assertInvalid(owner.tryCreate(Map.of("url", newUrl(), "alias", alias)), "alias");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://{path}.example.com/",
        "https://%7Bpath%7D.example.com/{path}",
        "https://{path}@example.com/",
        "mailto:{path}@example.com"
      })
  void aGoLinkIsRefusedWhereItsPathCouldNeverBeFilledIn(String url) {
    Map<String, Object> sound = Map.of("url", newUrl(), "weight", 1);
    Map.<String, Map<String, Object>>of(
            "url", Map.of("url", url),
            "rules[0].url",
                Map.of(
                    "url",
                    newUrl(),
                    "rules",
                    List.of(Map.of("url", url, "when", Map.of("systems", List.of("iOS"))))),
            "split[1].url",
                Map.of("url", newUrl(), "split", List.of(sound, Map.of("url", url, "weight", 1))))
        .forEach(
            (place, fields) -> {
              var request = new HashMap<>(fields);
              request.put("forwardPath", true);
              assertThat(assertInvalid(owner.tryCreate(request), place)).contains("{path}");
              String goLink = owner.create(Map.of("url", newUrl(), "forwardPath", true)).code();
              assertInvalid(owner.patch("/api/links/" + goLink, fields), place);
              assertInvalid(
                  owner.patch(
                      "/api/links/" + owner.create(fields).code(), Map.of("forwardPath", true)),
                  place);
            });
  }
}
