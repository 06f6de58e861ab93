package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Team;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** An admin's scripts, the audit log's filters, and the means against abuse. */
class ControlTest extends Journey {
  @Test
  void anAdminsKeyAdministersButOpensNoAccount() {
    Account boss = anyone.newAccount();
    String self = "/api/admin/users/" + boss.username();
    assertInvalid(
        boss.client().post("/api/keys", Map.of("name", "Cron", "scope", "admin")), "scope");
    admin().patch(self, Map.of("role", "admin")).expect(200);
    Client script =
        anyone.withToken(
            boss.client()
                .post("/api/keys", Map.of("name", "Cron", "scope", "admin"))
                .expect(201)
                .text("/key"));
    String other = "/api/admin/users/" + owner.get("/api/me").text("/username");

    script.patch(other, Map.of("maxTeams", 30)).expect(200);
    script.get("/api/admin/links?limit=1").expect(200);
    for (Map<String, ?> edit :
        List.<Map<String, ?>>of(
            Map.of("role", "admin"),
            Map.of("password", "another password"),
            Map.of("secondFactor", false))) {
      script.patch(other, edit).expect(403);
    }
    script
        .post(
            "/api/admin/users",
            Map.of(
                "username", "second-" + boss.username(), "password", "a password", "role", "admin"))
        .expect(403);
    script.post("/api/keys", Map.of("name", "Another", "scope", "admin")).expect(403);
    admin().patch(self, Map.of("role", "user")).expect(200);
    script.get("/api/admin/users").expect(403);
  }

  @Test
  void theAuditLogIsFilteredAndDownloaded() {
    Account account = anyone.newAccount();
    Client user = account.client();
    user.post("/api/keys", Map.of("name", "=Early", "scope", "read")).expect(201);
    Instant between = Instant.now().plusMillis(1);
    user.post("/api/keys", Map.of("name", "Late", "scope", "read")).expect(201);
    String keys = "/api/audit?action=key.created";

    assertThat(user.get(keys + "&to=" + between).json().findValuesAsText("subject"))
        .containsExactly("=Early");
    assertThat(user.get(keys + "&from=" + between).json().findValuesAsText("subject"))
        .containsExactly("Late");
    assertThat(
            admin()
                .get("/api/admin/audit?subject=early&by=" + account.username())
                .json()
                .get("items"))
        .hasSize(1);
    assertThat(user.get(keys + "&format=csv").body()).hasLineCount(3).contains(",'=Early,");
    assertInvalid(user.get("/api/audit?action=key.made"), "action");
  }

  @Test
  void aDomainsHostsHoldForEveryDestinationAndWayIn() {
    String host = UUID.randomUUID() + ".test";
    String domain = "/api/admin/domains/" + host;
    admin().put(domain, Map.of()).expect(200);
    owner.create(
        Map.of(
            "url",
            "https://example.org/",
            "fallbackUrl",
            "https://elsewhere.example/",
            "domain",
            host,
            "alias",
            "old"));

    assertThat(
            admin()
                .put(domain, Map.of("allowedHosts", List.of("Example.ORG")))
                .expect(200)
                .text("/linksElsewhere"))
        .isEqualTo("1");

    owner.create(Map.of("url", "https://wiki.example.org/", "domain", host, "alias", "new"));
    for (String url :
        List.of(
            "https://example.org.evil.example/",
            "https://notexample.org/",
            "mailto:a@example.org")) {
      assertInvalid(owner.tryCreate(Map.of("url", url, "domain", host)), "url");
    }
    assertInvalid(
        owner.patch(
            "/api/links/new?domain=" + host,
            Map.of(
                "rules",
                List.of(Map.of("url", newUrl(), "when", Map.of("devices", List.of("phone")))))),
        "rules[0].url");
    assertThat(new Imports(owner).run("?domain=" + host, newUrl()).get("rejected").asInt())
        .isEqualTo(1);
    owner.patch("/api/links/old?domain=" + host, Map.of("title", "It stays")).expect(200);
    assertInvalid(admin().put(domain, Map.of("allowedHosts", List.of("org"))), "allowedHosts");
  }

  @Test
  void anAccountsBlockHasNoWayRoundAndLeavesOtherBlocks() {
    Account account = anyone.newAccount();
    Client user = account.client();
    String address = "/api/admin/users/" + account.username();
    List<Link> links = List.of(user.create(newUrl()), user.create(newUrl()), user.create(newUrl()));
    admin().put("/api/admin/links/" + links.get(1).code() + "/block", Map.of()).expect(200);
    Team team = Team.madeBy(user);

    admin().patch(address, Map.of("linksBlocked", true)).expect(200);

    onceItHasSpread()
        .until(
            () -> links.stream().allMatch(link -> anyone.head("/" + link.code()).status() == 410));
    onceItHasSpread()
        .until(() -> user.post(team.at("/api/links"), Map.of("url", newUrl())).status() == 403);
    String move =
        user.post(
                "/api/transfers",
                Map.of("to", Map.of("team", team.id()), "codes", List.of(links.get(2).code())))
            .expect(202)
            .text("/id");
    new Imports(user).awaitEnd("/api/transfers/" + move);
    admin().patch(address, Map.of("linksBlocked", false)).expect(200);
    onceItHasSpread()
        .untilAsserted(
            () ->
                assertThat(links)
                    .map(link -> anyone.head("/" + link.code()).status())
                    .containsExactly(302, 410, 410));
  }
}
