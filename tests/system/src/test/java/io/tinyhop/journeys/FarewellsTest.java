package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import io.tinyhop.stacks.SharedStack;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Deleting an account or a team together with a handover is all or nothing. */
class FarewellsTest extends Journey {
  /** A link that serves, and a deleted one. */
  private record Estate(Link live, Link deleted) {
    static Estate of(Client holder) {
      var estate = new Estate(holder.create(newUrl()), holder.create(newUrl()));
      holder.deleteLink(estate.deleted.code());
      return estate;
    }

    void assertArrivesAt(Client heir) {
      await()
          .untilAsserted(
              () ->
                  assertThat(heir.items("/api/links?status=deleted", Link::from))
                      .map(Link::id)
                      .contains(deleted.id()));
      assertThat(heir.link(live.code()).url()).isEqualTo(live.url());
      assertThat(
              heir.post("/api/links/" + deleted.code() + "/restore", Map.of())
                  .expect(200)
                  .text("/url"))
          .isEqualTo(deleted.url());
    }
  }

  private static Reply leave(Account account, String password, Map<String, String> to) {
    return account
        .client()
        .sendJson("DELETE", "/api/me", Map.of("currentPassword", password, "handOverTo", to));
  }

  @Test
  void aRefusedDeleteMovesNothingAndAnAcceptedOneMovesAll() {
    Account leaver = anyone.newAccount();
    Team team = Team.madeBy(owner);
    team.admit(leaver.client(), "editor");
    Team own = Team.madeBy(leaver.client());
    Estate estate = Estate.of(leaver.client());
    Map<String, String> toTeam = Map.of("team", team.id());

    assertProblem(leave(leaver, "not the password", toTeam), 403, "wrong-password");
    assertProblem(leave(leaver, leaver.password(), toTeam), 409, "conflict");
    assertProblem(
        admin()
            .sendJson(
                "DELETE", "/api/admin/users/" + leaver.username(), Map.of("handOverTo", toTeam)),
        409,
        "conflict");
    leaver.client().delete(own.path()).expect(204);
    assertProblem(
        leave(leaver, leaver.password(), Map.of("username", SharedStack.ADMIN_USERNAME)),
        403,
        "forbidden");
    assertInvalid(
        leave(leaver, leaver.password(), Map.of("username", leaver.username())), "handOverTo");
    assertThat(owner.get(team.at("/api/audit")).body()).doesNotContain("links.received");
    assertThat(leaver.client().links()).containsExactly(estate.live());

    leave(leaver, leaver.password(), toTeam).expect(200);
    estate.assertArrivesAt(team.key("write"));
  }

  @Test
  void anAdminHandsOverToAnyone() {
    Account leaver = anyone.newAccount();
    Account heir = anyone.newAccount();
    Estate estate = Estate.of(leaver.client());
    String path = "/api/admin/users/" + leaver.username();

    assertInvalid(
        admin().sendJson("DELETE", path, Map.of("handOverTo", Map.of("username", "nobody-at-all"))),
        "handOverTo");
    admin()
        .sendJson("DELETE", path, Map.of("handOverTo", Map.of("username", heir.username())))
        .expect(204);

    estate.assertArrivesAt(heir.client());
  }

  @Test
  void aTeamsLinksOutliveItAndACrash() {
    Account heir = anyone.newAccount();
    Team team = Team.madeBy(heir.client());
    Estate estate = Estate.of(team.key("write"));
    assertProblem(heir.client().delete(team.path()), 409, "conflict");

    heir.client()
        .sendJson("DELETE", team.path(), Map.of("handOverTo", Map.of("username", heir.username())))
        .expect(204);
    ProcessHandle service = stack.process("link-service").orElseThrow();
    service.destroyForcibly();
    service.onExit().join();
    stack.start("link-service");

    await()
        .atMost(Duration.ofSeconds(30))
        .ignoreExceptions()
        .until(() -> heir.client().links().contains(estate.live()));
    estate.assertArrivesAt(heir.client());
  }

  @Test
  void aHandoverOfAllTakesDeletedLinksAlong() {
    Client giver = anyone.newAccount().client();
    Estate estate = Estate.of(giver);
    Team team = Team.madeBy(giver);

    assertThat(new Imports(giver).awaitEnd(team.takeAllFrom(giver)).get("moved").asInt()).isOne();

    estate.assertArrivesAt(team.key("write"));
  }
}
