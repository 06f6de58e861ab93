package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import io.tinyhop.stacks.Receiver;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What someone set up ends with their access. */
class EndingAccessTest extends Journey {
  private static final Map<String, ?> RESUME = Map.of("paused", false);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "removed",
        "disabled",
        "deleted",
        "own key revoked",
        "team key revoked",
        "key expired",
        "password reset"
      })
  void aWebhookAndASharedPageArePausedUntilSomeoneResumesThem(String ending) throws IOException {
    Account member = anyone.newAccount();
    Team team = Team.madeBy(owner);
    team.admit(member.client(), "editor");
    var wanted = new HashMap<String, Object>(Map.of("name", "Script", "scope", "write"));
    if (ending.equals("key expired")) {
      wanted.put("expiresAt", Instant.now().plusSeconds(4).toString());
    }
    Reply key =
        ending.startsWith("team")
            ? owner.post(team.at("/api/keys"), wanted)
            : member.client().post("/api/keys", wanted);
    Client maker =
        ending.matches(".*key.*|password.*") ? anyone.withToken(key.text("/key")) : member.client();
    String user = "/api/admin/users/" + member.username();
    try (var receiver = new Receiver(maker, team.at("/api/webhooks"), List.of("link.created"))) {
      Reply page = maker.post(team.at("/api/shares"), Map.of("tag", "print")).expect(201);
      String shared = "/api/shared/" + page.text("/token");

      switch (ending) {
        case "removed" -> owner.delete(team.path() + "/members/" + member.username()).expect(204);
        case "disabled" -> admin().patch(user, Map.of("disabled", true)).expect(200);
        case "deleted" -> admin().delete(user).expect(204);
        case "password reset" ->
            admin().patch(user, Map.of("password", "another password")).expect(200);
        case "own key revoked" ->
            member.client().delete("/api/keys/" + key.text("/id")).expect(204);
        case "team key revoked" ->
            owner.delete(team.at("/api/keys/" + key.text("/id"))).expect(204);
        default -> {}
      }

      await().until(() -> anyone.get(shared).status() == 404);
      assertThat(owner.get(team.at("/api/webhooks")).text("/items/0/paused")).isEqualTo("true");
      // Their request may still be admitted from memory.
      assertThat(maker.patch(team.at(receiver.path()), RESUME).status()).isIn(401, 404);
      assertProblem(owner.post(team.at(receiver.path() + "/test"), Map.of()), 409, "conflict");
      team.create(Map.of("url", newUrl(), "private", true));

      String ownersName = owner.get("/api/me").text("/username");
      assertThat(owner.patch(team.at(receiver.path()), RESUME).expect(200).text("/createdBy"))
          .isEqualTo(ownersName);
      assertThat(
              owner
                  .patch(team.at("/api/shares/" + page.text("/id")), RESUME)
                  .expect(200)
                  .text("/createdBy"))
          .isEqualTo(ownersName);
      anyone.get(shared).expect(200);
      String later = team.create(Map.of("url", newUrl())).code();
      await().until(() -> !receiver.events().isEmpty());
      assertThat(receiver.summaries()).containsExactly("link.created " + later);
      owner.delete(team.at(receiver.path())).expect(204);
    }
  }

  @Test
  void aTeamsKeyOutlivesItsMakerAndIsNamedWhenTheyGo() {
    Account member = anyone.newAccount();
    Team team = Team.madeBy(owner);
    Client key = new Team(team.id(), team.admit(member.client(), "owner")).key("write");
    String token = key.post("/api/shares", Map.of("tag", "print")).expect(201).text("/token");

    owner.delete(team.path() + "/members/" + member.username()).expect(204);

    anyone.get("/api/shared/" + token).expect(200);
    assertThat(owner.get(team.at("/api/audit")).text("/items/0/detail")).contains("the key Robot");
  }

  @Test
  void whatRelease2StoredHasNoMakerSoItGoesOnAndIsNamed() throws IOException {
    Account member = anyone.newAccount();
    Team team = Team.madeBy(owner);
    team.admit(member.client(), "editor");
    try (var receiver =
            new Receiver(member.client(), team.at("/api/webhooks"), List.of("link.created"));
        MongoClient mongo =
            MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      String token =
          member
              .client()
              .post(team.at("/api/shares"), Map.of("tag", "print"))
              .expect(201)
              .text("/token");
      for (String collection : List.of("webhooks", "shares_v3")) {
        mongo
            .getDatabase("tinyhop")
            .getCollection(collection)
            .updateMany(
                Filters.eq("owner", new ObjectId(team.id())),
                Updates.combine(Updates.unset("maker"), Updates.unset("sponsor")));
      }

      owner.delete(team.path() + "/members/" + member.username()).expect(204);

      assertThat(owner.get(team.at("/api/audit")).text("/items/0/detail"))
          .contains("a webhook to 127.0.0.9", "shared pages with no known maker: 1");
      anyone.get("/api/shared/" + token).expect(200);
      team.create(Map.of("url", newUrl()));
      await().until(() -> receiver.events().size() == 1);
      owner.delete(team.at(receiver.path())).expect(204);
    }
  }

  @Test
  void theLimitOfWebhooksHoldsInARace() {
    Client user = anyone.newAccount().client();

    List<Integer> statuses =
        Parallel.map(
            60,
            60,
            _ ->
                user.post(
                        "/api/webhooks",
                        Map.of("url", "http://localhost", "events", List.of("link.broken")))
                    .status());

    assertThat(statuses).filteredOn(status -> status == 201).hasSize(10);
    assertThat(statuses).containsOnly(201, 409);
    assertThat(user.get("/api/webhooks").json().get("items")).hasSize(10);
  }

  @ParameterizedTest
  @CsvSource({"/api/keys,100", "/api/teams,20"})
  void soDoTheLimitsOfKeysAndTeams(String path, int most) {
    Client user = anyone.newAccount().client();
    Map<String, ?> body =
        path.endsWith("keys") ? Map.of("name", "Key", "scope", "read") : Map.of("name", "Team");
    IntStream.range(3, most).forEach(_ -> user.post(path, body).expect(201));

    assertThat(Parallel.map(30, 30, _ -> user.post(path, body).status())).containsOnly(201, 409);

    assertThat(user.get(path + "?limit=1000").json().get("items")).hasSize(most);
  }
}
