package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import io.tinyhop.stacks.Stacks;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecondFactorTest extends Journey {
  private static final String ROUTE = "/api/me/second-factor";

  private record Factor(String secret, List<String> recoveryCodes, String firstCode) {}

  private static String codeOf(String secret, long stepsAhead) {
    byte[] hash =
        Hashing.hmacSha1(BaseEncoding.base32().decode(secret))
            .hashBytes(
                ByteBuffer.allocate(8)
                    .putLong(Instant.now().getEpochSecond() / 30 + stepsAhead)
                    .array())
            .asBytes();
    return "%06d"
        .formatted((ByteBuffer.wrap(hash).getInt(hash[19] & 15) & Integer.MAX_VALUE) % 1_000_000);
  }

  private static Factor turnOn(Client session, Account account) {
    String secret =
        session
            .post(ROUTE, Map.of("currentPassword", account.password()))
            .expect(200)
            .text("/secret");
    String code = codeOf(secret, 0);
    return new Factor(
        secret,
        session
            .put(ROUTE, Map.of("code", code))
            .expect(200)
            .json()
            .get("recoveryCodes")
            .valueStream()
            .map(JsonNode::asText)
            .toList(),
        code);
  }

  private Reply signIn(Account account, String code) {
    return anyone.post(
        "/api/signin",
        Map.of("username", account.username(), "password", account.password(), "code", code));
  }

  @Test
  void itGuardsEveryWayInAndEachCodeWorksOnce() {
    Account account = anyone.newAccount();
    Client earlier = anyone.withToken(signIn(account, "").text("/token"));
    String yourls =
        "/yourls-api.php?action=db-stats&username="
            + account.username()
            + "&password="
            + account.password();
    anyone.get(yourls).expect(200);

    Factor factor = turnOn(account.client(), account);

    assertProblem(signIn(account, ""), 401, "second-factor-required");
    anyone.get(yourls).expect(403);
    earlier.get("/api/keys").expect(401);
    signIn(account, factor.firstCode()).expect(401);
    String next = codeOf(factor.secret(), 1);
    assertThat(Parallel.map(3, 3, _ -> signIn(account, next).status()))
        .containsExactlyInAnyOrder(200, 401, 401);
    signIn(account, factor.recoveryCodes().getFirst().toUpperCase(Locale.ROOT)).expect(200);
    signIn(account, factor.recoveryCodes().getFirst()).expect(401);

    String user = "/api/admin/users/" + account.username();
    admin().patch(user, Map.of("password", account.password())).expect(200);
    assertProblem(signIn(account, ""), 401, "second-factor-required");
    admin().patch(user, Map.of("secondFactor", false)).expect(200);
    signIn(account, "").expect(200);
  }

  @Test
  void guessesAreThrottledAndTurningItOffTakesBoth() {
    Account account = anyone.newAccount();
    Factor factor = turnOn(account.client(), account);
    String knobs = "/api/admin/throttles/second-factor?suffix=" + account.username();
    admin().put(knobs, Map.of("rps", 0.01, "burst", 1, "window", 100)).expect(200);
    signIn(account, "000000").expect(401, 429);
    signIn(account, codeOf(factor.secret(), 1)).expect(429);
    admin().delete(knobs).expect(204);

    assertInvalid(
        account
            .client()
            .sendJson(
                "DELETE", ROUTE, Map.of("currentPassword", account.password(), "code", "000000")),
        "code");
    account
        .client()
        .sendJson(
            "DELETE",
            ROUTE,
            Map.of("currentPassword", "a guess", "code", factor.recoveryCodes().getLast()))
        .expect(403);
    account
        .client()
        .sendJson(
            "DELETE",
            ROUTE,
            Map.of("currentPassword", account.password(), "code", factor.recoveryCodes().getLast()))
        .expect(204);
    signIn(account, "").expect(200);
  }

  @Test
  void whereItIsRequiredAPasswordOpensOnlyItsSetUp() {
    Account account = anyone.newAccount();
    Link own = account.client().create(Map.of("url", newUrl(), "private", true));
    Stacks.restartWith(stack, "auth-service", Map.of("TINYHOP_REQUIRE_SECOND_FACTOR", "all"));
    try {
      Client thief = anyone.withToken(signIn(account, "").text("/token"));
      Client session = anyone.withToken(signIn(account, "").text("/token"));

      assertThat(session.get("/api/me").text("/mustSetUpSecondFactor")).isEqualTo("true");
      assertProblem(session.get("/api/links"), 401, "second-factor-required");
      session.post("/api/keys", Map.of("name", "Way round", "scope", "write")).expect(401);
      session.visit(own.code()).expect(401);
      Factor factor = turnOn(session, account);

      session.get("/api/links").expect(200);
      thief.get("/api/links").expect(401);
      session
          .sendJson(
              "DELETE",
              ROUTE,
              Map.of(
                  "currentPassword", account.password(), "code", factor.recoveryCodes().getFirst()))
          .expect(409);
    } finally {
      stack.start("auth-service");
    }
  }
}
