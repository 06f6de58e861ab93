package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AliasesTest extends Journey {
  private Reply create(Client caller, String alias) {
    return caller.tryCreate(Map.of("url", newUrl(), "alias", alias));
  }

  private static String unused(String stem) {
    return stem + UUID.randomUUID();
  }

  @Test
  void letterCaseTellsTwoAliasesApart() {
    String lower = unused("promo");
    Reply first = create(owner, "P" + lower.substring(1)).expect(201);
    Reply second = create(owner, lower).expect(201);

    assertThat(List.of(first, second))
        .allSatisfy(
            link ->
                assertThat(anyone.visit(link.text("/code")).location())
                    .isEqualTo(link.text("/url")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"café", "价格", "हिन्दी", "a_b", "setup.sh", "x~y"})
  void anAliasIsKeptAsTypedAndItsShortUrlWorks(String stem) {
    String alias = unused(stem);
    Reply link = create(owner, alias).expect(201);
    String path = URI.create(link.text("/shortUrl")).getRawPath();

    assertThat(link.text("/code")).isEqualTo(alias);
    assertThat(anyone.get(path).location()).isEqualTo(link.text("/url"));
    assertThat(owner.get("/api/links" + path).text("/id")).isEqualTo(link.text("/id"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "a?b",
        "a#b",
        "a b",
        "a%41",
        "..",
        "a\u200Bb",
        "api",
        "APP",
        "q",
        "bulk",
        "userlinks"
      })
  void anAliasThatCouldNotBeReachedIsRefused(String alias) {
    assertInvalid(create(owner, alias), "alias");
  }

  @Test
  void anEmptyAliasMeansAGeneratedCode() {
    assertThat(create(owner, "").expect(201).text("/code")).hasSize(9);
  }

  @Test
  void ofTwentyRequestsForOneAliasOneSucceeds() {
    Map<String, String> request = Map.of("url", newUrl(), "alias", unused("twin"));

    assertThat(Parallel.map(20, 20, _ -> owner.tryCreate(request).status()))
        .containsOnly(201, 409)
        .containsOnlyOnce(201);
    assertThat(owner.links()).extracting(Link::code).containsOnlyOnce(request.get("alias"));
  }

  @Test
  void aDeletedAliasGoesBackOnlyToItsOwner() {
    String alias = unused("menu");
    String firstId = create(owner, alias).expect(201).text("/id");
    owner.deleteLink(alias);

    assertProblem(create(stranger, alias), 409, "alias-taken");
    assertThat(create(owner, alias).expect(201).text("/id")).isNotEqualTo(firstId);
  }

  @Test
  void tagsDoNotMakeANewLinkButAnExpiryDoes() {
    String url = newUrl();
    Link first = owner.create(Map.of("url", url, "tags", List.of("a", "b")));

    Reply again = owner.tryCreate(Map.of("url", url, "tags", List.of("c"))).expect(200);

    assertThat(again.text("/code")).isEqualTo(first.code());
    assertThat(again.json().get("tags")).hasToString("[\"a\",\"b\"]");
    assertThat(
            owner
                .create(Map.of("url", url, "expiresAt", Instant.now().plusSeconds(600).toString()))
                .code())
        .isNotEqualTo(first.code());
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "_", "~", "..", "._~."})
  void noAliasTakesTheVisitsOfAnotherOwnersLink(String ending) {
    String alias = "menu-" + UUID.randomUUID();
    Link link = owner.create(Map.of("url", newUrl(), "alias", alias));

    assertProblem(
        stranger.tryCreate(Map.of("url", newUrl(), "alias", alias + ending)), 409, "alias-taken");
    JsonNode report = new Imports(stranger).run("code,url\n" + alias + ending + "," + newUrl());
    assertThat(report.get("rejected").asInt()).as("%s", report).isEqualTo(1);

    assertThat(anyone.visit(alias + ending + ")").location()).isEqualTo(link.url());
    owner.tryCreate(Map.of("url", newUrl(), "alias", alias + ending)).expect(201);
  }
}
