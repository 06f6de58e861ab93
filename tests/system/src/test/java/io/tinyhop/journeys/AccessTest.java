package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** API keys, and each way in which access ends. */
class AccessTest extends Journey {
  private static final String NEW_PASSWORD = "a different password";

  /** A credential, with a private link that it can follow at first. */
  private record Holder(Account account, Client client, String code) {}

  @Test
  void aKeyDoesWhatItsScopeAllowsAndNeverManagesTheAccount() {
    Client reader = key(owner, "read");
    Client writer = key(owner, "write");
    Link link = writer.create(newUrl());

    assertThat(reader.link(link.code()).code()).isEqualTo(link.code());
    assertThat(reader.get("/api/me").text("/id")).isEqualTo(owner.get("/api/me").text("/id"));
    assertProblem(reader.tryCreate(Map.of("url", newUrl())), 403, "forbidden");
    assertProblem(reader.delete("/api/links/" + link.code()), 403, "forbidden");
    assertProblem(writer.get("/api/keys"), 403, "forbidden");
    assertProblem(writer.patch("/api/me", Map.of("name", "Other")), 403, "forbidden");
    assertProblem(key(admin(), "write").get("/api/admin/users"), 403, "forbidden");
  }

  @Test
  void aKeyIsShownOnceAndOnlyItsOwnerRevokesIt() {
    Reply made = owner.post("/api/keys", Map.of("name", "Deploys", "scope", "read")).expect(201);
    String path = "/api/keys/" + made.text("/id");

    assertThat(owner.get("/api/keys").body()).contains("Deploys").doesNotContain(made.text("/key"));
    assertProblem(stranger.delete(path), 404, "not-found");
    assertProblem(owner.delete("/api/keys/nonsense"), 404, "not-found");
    owner.delete(path).expect(204);
    assertThat(owner.get("/api/keys").body()).doesNotContain(made.text("/id"));
  }

  @Test
  void aKeyNeedsAKnownScopeAndAFutureExpiry() {
    assertInvalid(owner.post("/api/keys", Map.of("name", "k", "scope", "admin")), "scope");
    assertInvalid(owner.post("/api/keys", Map.of("name", " ", "scope", "read")), "name");
    assertInvalid(
        owner.post(
            "/api/keys", Map.of("name", "k", "scope", "read", "expiresAt", "2020-01-01T00:00:00Z")),
        "expiresAt");
  }

  @Test
  void anAccountHoldsAHundredKeysHoweverManyAreAskedForAtOnce() {
    Client client = anyone.newAccount().client();
    Parallel.map(95, 8, _ -> key(client, "read"));
    Parallel.map(
        20,
        20,
        _ -> client.post("/api/keys", Map.of("name", "k", "scope", "read")).expect(201, 409));
    List<Reply> last =
        Parallel.map(6, 1, _ -> client.post("/api/keys", Map.of("name", "k", "scope", "read")));

    assertProblem(last.getLast(), 409, "conflict");
    assertThat(client.items("/api/keys?limit=30", item -> item.get("id").asText()))
        .hasSize(100)
        .doesNotHaveDuplicates();
  }

  @Test
  void accessEndsEverywhereWithinTenSeconds() {
    Client admin = admin();
    Holder signedOut = holder();
    Holder changed = holder();
    Holder reset = holder();
    Holder disabled = holder();
    Holder revoked = withKey(holder());
    Holder resetKey = withKey(reset);
    Holder disabledKey = withKey(disabled);
    Holder keptKey = withKey(changed);
    Holder otherSession = signedInAgain(signedOut, signedOut.account().password());
    Holder changedElsewhere = signedInAgain(changed, changed.account().password());
    Reply shortLived =
        signedOut
            .client()
            .post(
                "/api/keys",
                Map.of(
                    "name",
                    "k",
                    "scope",
                    "read",
                    "expiresAt",
                    Instant.now().plusSeconds(7).toString()))
            .expect(201);
    Holder expired =
        new Holder(
            signedOut.account(), anyone.withToken(shortLived.text("/key")), signedOut.code());
    List<Holder> ending =
        List.of(
            expired,
            signedOut,
            changed,
            changedElsewhere,
            reset,
            resetKey,
            disabled,
            disabledKey,
            revoked);
    ending.forEach(this::assertAdmitted);

    Instant deadline = Instant.now().plusSeconds(10);
    signedOut.client().postJson("/api/signout", "").expect(204);
    changed
        .client()
        .patch(
            "/api/me",
            Map.of("password", NEW_PASSWORD, "currentPassword", changed.account().password()))
        .expect(200);
    admin.patch(pathOf(reset), Map.of("password", NEW_PASSWORD)).expect(200);
    admin.patch(pathOf(disabled), Map.of("disabled", true)).expect(200);
    Client revoker = revoked.account().client();
    revoker.delete("/api/keys/" + revoker.get("/api/keys").text("/items/0/id")).expect(204);

    await()
        .atMost(Duration.between(Instant.now(), deadline))
        .untilAsserted(
            () -> ending.forEach(holder -> assertThat(statusesOf(holder)).containsOnly(401)));
    assertAdmitted(otherSession);
    assertAdmitted(keptKey);
    assertAdmitted(signedInAgain(changed, NEW_PASSWORD));
    assertAdmitted(signedInAgain(reset, NEW_PASSWORD));
    for (Account account : List.of(changed.account(), reset.account(), disabled.account())) {
      assertProblem(anyone.signIn(account.username(), account.password()), 401, "bad-credentials");
    }

    admin.patch(pathOf(disabled), Map.of("disabled", false)).expect(200);
    assertAdmitted(signedInAgain(disabled, disabled.account().password()));
    assertProblem(disabled.client().get("/api/keys"), 401, "unauthenticated");
  }

  @Test
  void aNewPasswordNeedsTheCurrentOneAndANewNameDoesNot() {
    assertInvalid(owner.patch("/api/me", Map.of("password", NEW_PASSWORD)), "currentPassword");
    assertProblem(
        owner.patch("/api/me", Map.of("password", NEW_PASSWORD, "currentPassword", "wrong")),
        403,
        "wrong-password");
    assertInvalid(owner.patch("/api/me", Map.of("password", "short")), "password");
    assertInvalid(owner.patch("/api/me", Map.of("role", "admin")), "role");

    owner.patch("/api/me", Map.of("name", "Renamed")).expect(200);
    assertThat(owner.get("/api/me").text("/name")).isEqualTo("Renamed");
  }

  private Client key(Client account, String scope) {
    return anyone.withToken(
        account.post("/api/keys", Map.of("name", "Test", "scope", scope)).expect(201).text("/key"));
  }

  private Holder holder() {
    Account account = anyone.newAccount();
    Link link = account.client().create(Map.of("url", newUrl(), "private", true));
    return new Holder(account, account.client(), link.code());
  }

  private Holder withKey(Holder holder) {
    return new Holder(holder.account(), key(holder.client(), "read"), holder.code());
  }

  private Holder signedInAgain(Holder holder, String password) {
    String token = anyone.signIn(holder.account().username(), password).expect(200).text("/token");
    return new Holder(holder.account(), anyone.withToken(token), holder.code());
  }

  private static String pathOf(Holder holder) {
    return "/api/admin/users/" + holder.account().username();
  }

  private void assertAdmitted(Holder holder) {
    assertThat(statusesOf(holder)).containsExactly(302, 302, 200, 200);
  }

  /** From both redirect-services, link-service and auth-service. */
  private List<Integer> statusesOf(Holder holder) {
    Client client = holder.client();
    return Stream.concat(
            replicas().stream().map(replica -> client.at(replica).visit(holder.code())),
            Stream.of(client.get("/api/links/" + holder.code()), client.get("/api/me")))
        .map(Reply::status)
        .toList();
  }
}
