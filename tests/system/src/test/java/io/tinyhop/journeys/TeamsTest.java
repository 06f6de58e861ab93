package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class TeamsTest extends Journey {
  @Test
  void aTeamsLinksAreSearchedCountedLoggedAndExportedApartFromItsMembers() {
    Account maker = anyone.newAccount();
    Team team = Team.madeBy(maker.client());
    Client viewer = team.admit(stranger, "viewer");
    Link own = maker.client().create(Map.of("url", newUrl(), "title", "Budget"));
    Link shared =
        team.create(Map.of("url", own.url(), "title", "Budget", "tags", List.of("board")));
    inBrowser(anyone).visit(shared.code()).expect(302);

    assertThat(shared.code()).isNotEqualTo(own.code());
    assertThat(maker.client().links()).containsExactly(own);
    assertThat(viewer.get(team.at("/api/links?q=budget")).json().findValuesAsText("code"))
        .containsExactly(shared.code());
    assertThat(viewer.get(team.at("/api/tags")).json().findValuesAsText("name"))
        .containsExactly("board");
    assertThat(viewer.get(team.at("/api/export")).body())
        .contains(shared.code())
        .doesNotContain(own.code());
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () -> {
              assertThat(viewer.get(team.at("/api/stats")).text("/clicks")).isEqualTo("1");
              assertThat(viewer.get(team.at("/api/clicks")).json().findValuesAsText("code"))
                  .containsExactly(shared.code());
            });
    assertThat(maker.client().get("/api/stats").text("/clicks")).isEqualTo("0");
  }

  @Test
  void aRemovedMemberLosesThePrivateLinksWithinTenSecondsAndTheirKeyAndInvitationsPartWays() {
    Team team = Team.madeBy(owner);
    Account member = anyone.newAccount();
    var theirs = new Team(team.id(), team.admit(member.client(), "owner"));
    Client key = theirs.key("write");
    String invitation = theirs.invite("owner");
    Link secret = theirs.create(Map.of("url", newUrl(), "private", true));
    replicas().forEach(replica -> member.client().at(replica).visit(secret.code()).expect(302));
    stranger.visit(secret.code()).expect(403);

    owner.delete(team.path() + "/members/" + member.username()).expect(204);

    await()
        .atMost(Duration.ofSeconds(10))
        .untilAsserted(
            () -> {
              assertThat(replicas())
                  .allMatch(
                      replica -> member.client().at(replica).visit(secret.code()).status() == 403);
              assertThat(member.client().get(team.at("/api/links")).status()).isEqualTo(404);
            });
    assertProblem(
        member.client().post("/api/invitations/" + invitation, Map.of()), 404, "not-found");
    Link made = key.create(newUrl());
    assertThat(team.links()).extracting(Link::code).containsExactly(made.code(), secret.code());
    key.visit(secret.code()).expect(302);
  }

  @Test
  void aTeamKeepsAnOwnerAndCannotBeDeletedWithLinks() {
    Account maker = anyone.newAccount();
    Team team = Team.madeBy(maker.client());
    String self = team.path() + "/members/" + maker.username();
    Link link = team.create(Map.of("url", newUrl()));
    Client key = team.key("read");

    assertProblem(maker.client().delete(self), 409, "conflict");
    assertProblem(maker.client().put(self, Map.of("role", "editor")), 409, "conflict");
    assertProblem(
        maker.client().sendJson("DELETE", "/api/me", Map.of("currentPassword", maker.password())),
        409,
        "conflict");
    assertProblem(maker.client().delete(team.path()), 409, "conflict");
    assertProblem(
        maker
            .client()
            .put(
                team.path() + "/members/" + anyone.newAccount().username(),
                Map.of("role", "viewer")),
        404,
        "not-found");

    maker.client().delete(team.at("/api/links/" + link.code())).expect(204);
    maker.client().delete(team.path()).expect(204);
    key.get("/api/links").expect(401);
  }

  @Test
  void aTeamsLinksOutliveTheAccountThatMadeThem() {
    Team team = Team.madeBy(owner);
    Account member = anyone.newAccount();
    Link link =
        new Team(team.id(), team.admit(member.client(), "editor")).create(Map.of("url", newUrl()));
    Link own = member.client().create(newUrl());

    admin().delete("/api/admin/users/" + member.username()).expect(204);

    await().atMost(Duration.ofSeconds(30)).until(() -> anyone.visit(own.code()).status() != 302);
    assertThat(anyone.visit(link.code()).location()).isEqualTo(link.url());
    assertThat(owner.get(team.path() + "/members").json().get("items")).hasSize(1);
  }

  @Test
  void anInvitationWorksOnceAmongManyWhoRaceForIt() {
    Team team = Team.madeBy(owner);
    String token = team.invite("editor");
    List<Integer> statuses =
        Parallel.map(
            4,
            4,
            _ ->
                anyone
                    .post(
                        "/api/invitations/" + token,
                        Map.of(
                            "username", "new-" + UUID.randomUUID(), "password", "choose-your-own"))
                    .status());

    assertThat(statuses).containsOnlyOnce(200).containsOnly(200, 404);
    assertThat(owner.get(team.path() + "/members").json().findValuesAsText("role"))
        .containsExactly("owner", "editor");
  }

  @Test
  void anAdminSetsHowManyTeamsAnAccountMakesAndWhatEachMayCreate() {
    Account maker = anyone.newAccount();
    Client admin = admin();
    assertThat(maker.client().get("/api/me").text("/maxTeams")).isEqualTo("20");
    admin.patch("/api/admin/users/" + maker.username(), Map.of("maxTeams", 1)).expect(200);
    Team team = Team.madeBy(maker.client());
    assertProblem(maker.client().post("/api/teams", Map.of("name", "Second")), 409, "conflict");

    admin.put("/api/admin/throttles/create?suffix=" + team.id(), Map.of("rps", 0)).expect(200);
    await()
        .untilAsserted(
            () ->
                assertThat(
                        maker
                            .client()
                            .post(team.at("/api/links"), Map.of("url", newUrl()))
                            .status())
                    .isEqualTo(429));
    maker.client().create(newUrl());
  }

  @Test
  void aDomainKeptForATeamTakesNobodyElsesLinksByAnyRoute() {
    Team team = Team.madeBy(owner);
    String host = "team-" + UUID.randomUUID() + ".example";
    Client admin = admin();
    admin.put("/api/admin/domains/" + host, Map.of("teams", List.of(team.id()))).expect(200);
    // As a program written for release 1 sends it.
    admin.put("/api/admin/domains/" + host, Map.of("rootRedirect", newUrl())).expect(200);
    var request = Map.of("url", newUrl(), "domain", host);

    assertThat(team.create(request).shortUrl()).contains(host);
    assertProblem(owner.tryCreate(request), 403, "forbidden");
    assertThat(owner.post("/api/links/bulk", List.of(request)).text("/items/0/status"))
        .isEqualTo("403");
    assertThat(owner.get("/api/domains").body()).doesNotContain(host);
    assertThat(owner.get(team.at("/api/domains")).body()).contains(host);
    new Imports(owner)
        .run("code,url,domain\nkept-" + UUID.randomUUID() + "," + newUrl() + "," + host);
    assertThat(owner.links()).noneMatch(link -> link.shortUrl().contains(host));
  }

  @Test
  void theAuditLogNamesThePersonAndTheKeyAndHoldsNoSecret() {
    Account maker = anyone.newAccount();
    Team team = Team.madeBy(maker.client());
    String token = team.invite("viewer");
    stranger.post("/api/invitations/" + token, Map.of()).expect(200);
    Client key = team.key("write");
    Link link = key.create(Map.of("url", newUrl(), "password", "open sesame"));
    key.patch("/api/links/" + link.code(), Map.of("password", "another sesame")).expect(200);
    key.post("/api/links/bulk", List.of(Map.of("url", newUrl()), Map.of("url", newUrl())))
        .expect(200);
    new Imports(key).run(newUrl() + "\n" + newUrl());
    maker.client().delete(team.at("/api/links/" + link.code())).expect(204);
    anyone.signIn(maker.username(), "a wrong sesame").expect(401);

    Reply log = stranger.get(team.at("/api/audit")).expect(200);
    assertThat(log.json().findValuesAsText("action"))
        .containsExactly(
            "link.deleted",
            "links.imported",
            "links.created",
            "link.updated",
            "link.created",
            "key.created",
            "member.added",
            "invitation.created",
            "team.created");
    assertThat(log.json().findValuesAsText("key"))
        .startsWith("null", "Robot", "Robot", "Robot", "Robot", "null");
    assertThat(log.text("/items/1/by")).isEqualTo(maker.username());
    assertThat(maker.client().get("/api/audit").json().findValuesAsText("action"))
        .containsExactly("signin.refused", "signin.succeeded", "account.created");
    assertThat(admin().get("/api/admin/audit?limit=30").body())
        .contains("link.deleted", "signin.refused")
        .doesNotContain("sesame", token, link.url(), maker.password());
  }

  @Test
  void whatAnAdminDoesToTheInstallationIsInItsLogAlone() {
    Client admin = admin();
    String host = "audited-" + UUID.randomUUID() + ".example";
    for (String path :
        List.of(
            "/api/admin/domains/" + host,
            "/api/admin/blocked-hosts/" + host,
            "/api/admin/throttles/sign-in-by-name?suffix=" + host)) {
      admin
          .put(path, path.contains("throttles") ? Map.of("rps", 1) : Map.of())
          .expect(200, 201, 204);
      admin.delete(path).expect(204);
    }

    assertThat(admin.get("/api/admin/audit?limit=6").json().findValuesAsText("action"))
        .containsExactly(
            "limit.reset",
            "limit.set",
            "host.unblocked",
            "host.blocked",
            "domain.removed",
            "domain.set");
    assertThat(owner.get("/api/audit").body()).doesNotContain(host);
  }
}
