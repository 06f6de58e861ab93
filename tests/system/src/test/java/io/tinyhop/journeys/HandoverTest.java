package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Team;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HandoverTest extends Journey {
  @Test
  void aLinkMovesWithItsTotalStatisticsAndHistoryAndItsPrivacyFollows() {
    Client giver = anyone.newAccount().client();
    Team team = Team.madeBy(owner);
    team.admit(giver, "editor");
    Link kept = giver.create(newUrl());
    Link link = giver.create(Map.of("url", newUrl(), "private", true));
    giver.patch("/api/links/" + link.code(), Map.of("title", "Quarterly minutes")).expect(200);
    inBrowser(giver).visit(link.code()).expect(302);
    counted(giver, link, 1);
    owner.visit(link.code()).expect(403);

    String progress =
        giver
            .post(
                "/api/transfers",
                Map.of("to", Map.of("team", team.id()), "codes", List.of(link.code())))
            .expect(202)
            .header("Location");

    assertThat(new Imports(giver).awaitEnd(progress).get("moved").asInt()).isEqualTo(1);
    assertThat(giver.links()).containsExactly(kept);
    assertThat(giver.get("/api/links?q=quarterly").json().get("items")).isEmpty();
    assertThat(owner.get(team.at("/api/links?q=quarterly")).text("/items/0/id"))
        .isEqualTo(link.id());
    String path = "/api/links/" + link.code();
    assertThat(owner.get(team.at(path)).text("/clicks")).isEqualTo("1");
    assertThat(owner.get(team.at(path + "/stats")).text("/clicks")).isEqualTo("1");
    assertThat(owner.get(team.at(path + "/history")).body()).contains("Quarterly minutes");
    assertThat(giver.get("/api/stats").text("/clicks")).isEqualTo("1");
    onceItHasSpread().until(() -> owner.head("/" + link.code()).status() == 302);
    assertThat(giver.create(Map.of("url", link.url(), "private", true)).code())
        .isNotEqualTo(link.code());
  }

  @Test
  void onlyAnAdminPushesLinksOnSomeoneWhoHasNotAgreed() {
    Account giver = anyone.newAccount();
    Account heir = anyone.newAccount();
    Link link = giver.client().create(newUrl());
    Team closed = Team.madeBy(heir.client());
    Map<String, ?> toHeir = Map.of("to", Map.of("username", heir.username()), "all", true);
    Map<String, ?> toTeam = Map.of("to", Map.of("team", closed.id()), "all", true);

    assertProblem(giver.client().post("/api/transfers", toHeir), 403, "forbidden");
    assertProblem(giver.client().post("/api/transfers", toTeam), 404, "not-found");
    assertProblem(
        closed.admit(giver.client(), "viewer").post("/api/transfers", toTeam), 403, "forbidden");
    assertInvalid(
        heir.client()
            .post(
                "/api/transfers",
                Map.of("to", Map.of("team", closed.id()), "codes", List.of(link.code()))),
        "codes");

    Client admin = admin();
    new Imports(admin)
        .awaitEnd(
            admin
                .post(
                    "/api/admin/users/" + giver.username() + "/transfers",
                    Map.of("to", toHeir.get("to")))
                .expect(202)
                .header("Location"));
    admin.delete("/api/admin/users/" + giver.username()).expect(204);
    assertThat(heir.client().links()).containsExactly(link);
  }
}
