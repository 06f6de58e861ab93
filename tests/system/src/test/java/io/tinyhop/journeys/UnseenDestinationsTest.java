package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Team;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fallbacks and shared pages tell a stranger no more than the link does. */
class UnseenDestinationsTest extends Journey {
  private static String tomorrow() {
    return Instant.now().plus(Duration.ofDays(1)).toString();
  }

  private static String share(Client user, Map<String, ?> subject) {
    return "/api/shared/" + user.post("/api/shares", subject).expect(201).text("/token");
  }

  private List<String> codesOn(String page) {
    return anyone.get(page).expect(200).json().required("topLinks").findValuesAsText("code");
  }

  @ParameterizedTest
  @CsvSource({
    "private,disabled",
    "private,startsAt",
    "private,expiresAt",
    "password,disabled",
    "password,startsAt"
  })
  void aFallbackIsForThoseWhomTheLinkAdmits(String protection, String closure) {
    String fallback = newUrl();
    Object closing =
        switch (closure) {
          case "disabled" -> true;
          case "startsAt" -> tomorrow();
          default -> Instant.now().plusSeconds(2).toString();
        };
    String code =
        owner
            .create(
                Map.of(
                    "url",
                    newUrl(),
                    "fallbackUrl",
                    fallback,
                    protection,
                    protection.equals("private") ? true : "sesame",
                    closure,
                    closing))
            .code();
    Client admitted = owner.withHeader("Link-Password", "sesame");

    await().until(() -> admitted.visit(code).location().equals(fallback));

    anyone.visit(code).expect(401);
    stranger.withHeader("Link-Password", "wrong").visit(code).expect(403);
    assertThat(anyone.get("/api/tinyurl/" + code).toString()).doesNotContain(fallback);
  }

  @Test
  void aSharedPageShowsNothingOfALinkThatHasNotStarted() {
    Client user = anyone.newAccount().client();
    Link open = user.create(Map.of("url", newUrl(), "tags", List.of("launch")));
    Link early =
        user.create(Map.of("url", newUrl(), "tags", List.of("launch"), "startsAt", tomorrow()));

    assertThat(codesOn(share(user, Map.of("tag", "launch")))).containsExactly(open.code());
    assertThat(anyone.get(share(user, Map.of("code", early.code()))).expect(200).body())
        .doesNotContain(early.code());
  }

  @Test
  void aTagsPageFollowsItThroughARenameAndEndsWithIt() {
    Client user = anyone.newAccount().client();
    Link link = user.create(Map.of("url", newUrl(), "tags", List.of("spring", "old")));
    String spring = share(user, Map.of("tag", "spring"));
    String old = share(user, Map.of("tag", "old"));

    user.patch("/api/tags/spring", Map.of("name", "spring-2030")).expect(200);
    user.delete("/api/tags/old").expect(204);
    user.create(Map.of("url", newUrl(), "tags", List.of("spring", "old")));
    assertThat(codesOn(spring)).containsExactly(link.code());
    anyone.get(old).expect(404);

    user.patch("/api/tags/spring-2030", Map.of("name", "Spring")).expect(200);
    anyone.get(spring).expect(404);
    assertThat(user.get("/api/shares").json().get("items")).isEmpty();
  }

  @Test
  void aTagsPageKeepsToItsDomain() {
    Client user = anyone.newAccount().client();
    String domain = UUID.randomUUID() + ".example";
    admin().put("/api/admin/domains/" + domain, Map.of()).expect(200);
    Link there = user.create(Map.of("url", newUrl(), "tags", List.of("both"), "domain", domain));
    user.create(Map.of("url", newUrl(), "tags", List.of("both")));

    assertThat(codesOn(share(user, Map.of("tag", "both", "domain", domain))))
        .containsExactly(there.code());
    assertInvalid(
        user.post("/api/shares", Map.of("tag", "both", "domain", "unknown.example")), "domain");
  }

  @Test
  void aLinksPageStaysEndedWhenTheLinkComesBack() {
    Account user = anyone.newAccount();
    Team team = Team.madeBy(user.client());
    Link link = user.client().create(newUrl());
    String page = share(user.client(), Map.of("code", link.code()));

    new Imports(user.client()).awaitEnd(team.takeAllFrom(user.client()));
    new Imports(user.client())
        .awaitEnd(
            user.client()
                .post(
                    team.at("/api/transfers"),
                    Map.of("to", Map.of("username", user.username()), "all", true))
                .header("Location"));

    assertThat(user.client().links()).containsExactly(link);
    anyone.get(page).expect(404);
  }
}
