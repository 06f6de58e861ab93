package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LifetimeTest extends Journey {
  private static final String FALLBACK = "https://example.com/closed";

  private JsonNode edit(Link link, Map<String, ?> fields) {
    return owner.patch("/api/links/" + link.code(), fields).expect(200).json();
  }

  private List<String> codesIn(String query) {
    return owner.items("/api/links?" + query, link -> link.get("code").asText());
  }

  @Test
  void aLinkCanLastForEverAndBeGivenAnEndAgain() {
    Link link = owner.create(Map.of("url", newUrl(), "neverExpires", true));
    assertThat(link.expiresAt()).isEqualTo("9999-12-31T23:59:59Z");
    assertThat(anyone.visit(link.code()).location()).isEqualTo(link.url());
    assertThat(edit(link, Map.of("title", "Kept")).get("neverExpires").asBoolean()).isTrue();
    assertThat(Link.from(edit(link, Map.of("neverExpires", false))).expiresAt())
        .isBetween(
            Instant.now().plus(Duration.ofDays(5 * 365 - 1)),
            Instant.now().plus(Duration.ofDays(5 * 366)));
    assertInvalid(
        owner.tryCreate(
            Map.of(
                "url",
                newUrl(),
                "neverExpires",
                true,
                "expiresAt",
                Instant.now().plusSeconds(600).toString())),
        "neverExpires");
  }

  @Test
  void aScheduledLinkLooksLikeNoneUntilItStarts() {
    Link link =
        owner.create(Map.of("url", newUrl(), "startsAt", Instant.now().plusSeconds(4).toString()));
    assertThat(anyone.visit(link.code()).body()).isEqualTo(anyone.visit("no-such-code").body());
    assertProblem(anyone.visit(link.code() + "+"), 404, "not-found");
    assertThat(link.status()).isEqualTo("scheduled");
    assertThat(codesIn("status=scheduled")).contains(link.code());
    await().until(() -> anyone.visit(link.code()).status() == 302);
    assertThat(codesIn("status=active")).contains(link.code());
  }

  @Test
  void aDisabledLinkAnswers410AndIsListedAsSuch() {
    Link link = owner.create(newUrl());
    anyone.visit(link.code()).expect(302);
    assertThat(edit(link, Map.of("disabled", true)).get("status").asText()).isEqualTo("disabled");
    onceItHasSpread()
        .untilAsserted(() -> assertProblem(anyone.visit(link.code()), 410, "disabled"));
    assertThat(codesIn("status=disabled")).contains(link.code());
    assertInvalid(owner.get("/api/links?state=disabled"), "state");
    assertThat(codesIn("status=expired")).doesNotContain(link.code());
    assertThat(codesIn("status=active")).doesNotContain(link.code());
  }

  @Test
  void theFallbackTakesVisitsUncountedButNeverThoseOfADeletedOrBlockedLink() {
    Link link = owner.create(Map.of("url", newUrl(), "fallbackUrl", FALLBACK, "maxClicks", 1));
    Client person = anyone.withUserAgent(CHROME);
    assertThat(person.visit(link.code()).location()).isEqualTo(link.url());
    assertThat(person.visit(link.code()).location()).isEqualTo(FALLBACK);
    assertThat(counted(owner, link, 1).allClicks()).isEqualTo(1);
    for (var closed :
        List.of(
            Map.of("disabled", true),
            Map.of("startsAt", Instant.now().plusSeconds(600).toString()),
            Map.of("expiresAt", Instant.now().plusSeconds(2).toString()))) {
      var fields = new HashMap<String, Object>(closed);
      fields.putAll(Map.of("url", newUrl(), "fallbackUrl", FALLBACK));
      String code = owner.create(fields).code();
      await().until(() -> anyone.visit(code).location().equals(FALLBACK));
    }
    admin().put("/api/admin/links/" + link.code() + "/block", Map.of()).expect(200);
    onceItHasSpread().untilAsserted(() -> assertProblem(person.visit(link.code()), 410, "blocked"));
    Link deleted = owner.create(Map.of("url", newUrl(), "fallbackUrl", FALLBACK));
    owner.deleteLink(deleted.code());
    onceItHasSpread()
        .untilAsserted(() -> assertProblem(person.visit(deleted.code()), 410, "deleted"));
  }

  @Test
  void linksThatExpireSoonCanBeListed() {
    Link soon =
        owner.create(
            Map.of(
                "url", newUrl(), "expiresAt", Instant.now().plus(Duration.ofDays(20)).toString()));
    Link later = owner.create(newUrl());
    assertThat(codesIn("status=active&expiresBefore=" + Instant.now().plus(Duration.ofDays(30))))
        .contains(soon.code())
        .doesNotContain(later.code());
  }

  @Test
  void thePreviewShowsAnOpenLinkAndNothingOfAnyOther() {
    Link open = owner.create(newUrl() + "?a=<b>");
    assertThat(inBrowser(anyone).visit(open.code() + "+").expect(200).body())
        .contains(open.url().substring(0, 50))
        .doesNotContain("<b>");
    String none = inBrowser(anyone).visit("no-such-code+").expect(404).body();
    for (var guard :
        List.of(Map.of("private", true), Map.of("password", "sesame"), Map.of("maxClicks", 5))) {
      var fields = new HashMap<String, Object>(guard);
      fields.put("url", newUrl());
      assertThat(inBrowser(anyone).visit(owner.create(fields).code() + "+").expect(404).body())
          .isEqualTo(none);
    }
    anyone.visit(open.code()).expect(302);
    assertThat(counted(owner, open, 1).allClicks()).isEqualTo(1);
  }
}
