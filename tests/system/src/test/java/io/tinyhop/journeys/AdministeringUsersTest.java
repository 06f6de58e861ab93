package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Parallel;
import io.tinyhop.stacks.SharedStack;
import io.tinyhop.stacks.Stacks;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdministeringUsersTest extends Journey {
  private static final String USERS = "/api/admin/users";
  private static final String PASSWORD = "a first password";

  @Test
  void anAdminMakesAUserWhoIsNoAdmin() {
    Client admin = admin();
    String username = "Zoë+" + UUID.randomUUID() + "@example.com";
    var user = Map.of("name", "Zoë", "username", username, "password", PASSWORD);

    assertThat(admin.post(USERS, user).expect(201).text("/role")).isEqualTo("user");
    assertProblem(admin.post(USERS, user), 409, "username-taken");
    assertThat(
            admin
                .get(USERS + "/" + username.toLowerCase(Locale.ROOT).replace("ë", "%C3%AB"))
                .text("/username"))
        .isEqualTo(username);
    assertThat(admin.items(USERS + "?limit=3", item -> item.get("username").asText()))
        .contains(username, SharedStack.ADMIN_USERNAME)
        .doesNotHaveDuplicates();
    assertThat(admin.get(USERS).body()).doesNotContain("argon2");
    assertProblem(signedIn(username).get(USERS), 403, "forbidden");
  }

  @ParameterizedTest
  @ValueSource(strings = {".", " .. ", "a/../b"})
  void noUsernameIsOutOfAnAdminsReach(String username) {
    assertInvalid(anyone.signUp("Test", username, PASSWORD), "username");
  }

  @Test
  void anAdminCannotLockThemselvesOut() {
    Client admin = admin();
    String self = USERS + "/" + SharedStack.ADMIN_USERNAME;

    assertProblem(admin.patch(self, Map.of("disabled", true)), 409, "conflict");
    assertProblem(admin.patch(self, Map.of("role", "user")), 409, "conflict");
    assertProblem(admin.patch(self, Map.of("password", PASSWORD)), 409, "conflict");
    assertProblem(admin.delete(self), 409, "conflict");
    assertProblem(
        admin.sendJson("DELETE", "/api/me", Map.of("currentPassword", SharedStack.ADMIN_PASSWORD)),
        409,
        "conflict");
  }

  @Test
  void ofTwoAdminsWhoDemoteEachOtherAtOnceOneRemains() {
    Client admin = admin();
    List<Account> rivals = List.of(anyone.newAccount(), anyone.newAccount());
    for (int round = 0; round < 10; round++) {
      rivals.forEach(
          rival ->
              admin.patch(USERS + "/" + rival.username(), Map.of("role", "admin")).expect(200));

      assertThat(
              Parallel.map(
                  2,
                  2,
                  i ->
                      rivals
                          .get(i)
                          .client()
                          .patch(USERS + "/" + rivals.get(1 - i).username(), Map.of("role", "user"))
                          .status()))
          .containsExactlyInAnyOrder(200, 403);
    }
  }

  @Test
  void closedSignUpLeavesAccountsToAdminsAndTheSettingsPromoteNobody() {
    Client admin = admin();
    Account squatter = anyone.newAccount();
    withAuthSettings(
        admin,
        Map.of("TINYHOP_SIGNUP", "closed", "TINYHOP_ADMIN_USERNAME", squatter.username()),
        () -> {
          String username = "user-" + UUID.randomUUID();

          assertProblem(anyone.signUp("Test", username, PASSWORD), 403, "sign-up-closed");
          admin.post(USERS, Map.of("username", username, "password", PASSWORD)).expect(201);
          assertThat(signedIn(username).get("/api/me").text("/username")).isEqualTo(username);
          assertProblem(
              anyone.signIn(squatter.username(), SharedStack.ADMIN_PASSWORD),
              401,
              "bad-credentials");
          assertThat(squatter.client().get("/api/me").text("/role")).isEqualTo("user");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"reset", "disable", "delete"})
  void aKeyIsNotMadeForASessionThatEndedAfterTheRequestWasAdmitted(String action) throws Exception {
    Client admin = admin();
    Account account = anyone.newAccount();
    String user = USERS + "/" + account.username();
    String body = "{\"name\":\"late\",\"scope\":\"write\"}";
    String head =
        "POST /api/keys HTTP/1.1\r\nHost: localhost\r\nAuthorization: %s\r\nExpect: 100-continue\r\nContent-Type: application/json\r\nContent-Length: %s\r\n\r\n"
            .formatted(account.token(), body.length());

    try (var socket = new Socket(InetAddress.getLoopbackAddress(), stack.port("auth-service"))) {
      socket.setSoTimeout(10_000);
      var reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      socket.getOutputStream().write(head.getBytes(UTF_8));
      // The service asks for the body only once it has checked the token.
      assertThat(reply.readLine()).contains("100");
      assertThat(reply.readLine()).isEmpty();
      switch (action) {
        case "reset" -> admin.patch(user, Map.of("password", PASSWORD)).expect(200);
        case "disable" -> admin.patch(user, Map.of("disabled", true)).expect(200);
        default -> admin.delete(user).expect(204);
      }
      socket.getOutputStream().write(body.getBytes(UTF_8));

      assertThat(reply.readLine()).contains("401");
    }
  }

  @Test
  void noKeyMadeDuringAResetSurvivesIt() {
    Client admin = admin();
    Account account = anyone.newAccount();

    Parallel.map(
        60,
        4,
        i ->
            i == 8
                ? admin
                    .patch(USERS + "/" + account.username(), Map.of("password", PASSWORD))
                    .expect(200)
                : account
                    .client()
                    .post("/api/keys", Map.of("name", "k", "scope", "write"))
                    .expect(201, 401));

    assertThat(signedIn(account.username()).get("/api/keys").json().required("items")).isEmpty();
  }

  @Test
  void theRescueKeyLetsOnlyAnAdminInPastAClosedThrottle() {
    Client admin = admin();
    String key = UUID.randomUUID().toString();

    withAuthSettings(
        admin,
        Map.of("TINYHOP_RESCUE_KEY", key),
        () -> {
          rescueFrom("sign-in-by-name", admin, key);
          rescueFrom("sign-in-by-address", admin, key);
        });
  }

  private void withAuthSettings(Client admin, Map<String, String> more, Runnable test) {
    var settings = new HashMap<>(stack.serviceSettings());
    settings.put("TINYHOP_PORT", String.valueOf(stack.address().getPort()));
    settings.putAll(more);
    var changed = Stacks.in(SharedStack.HOME, settings);
    stack.stop("auth-service");
    try {
      changed.start("auth-service");
      await().atMost(Duration.ofSeconds(30)).until(() -> admin.get("/api/me").status() == 200);
      test.run();
    } finally {
      changed.stop("auth-service");
      stack.start("auth-service");
      await().atMost(Duration.ofSeconds(30)).until(() -> admin.get("/api/me").status() == 200);
    }
  }

  private void rescueFrom(String throttle, Client admin, String key) {
    Account user = anyone.newAccount();
    String knobs = "/api/admin/throttles/" + throttle;
    String name = SharedStack.ADMIN_USERNAME;
    String password = SharedStack.ADMIN_PASSWORD;
    Client operator = anyone.withHeader("Tinyhop-Rescue-Key", key);
    admin.put(knobs, Map.of("rps", 0)).expect(200);
    try {
      for (String guess : List.of("", key + "x")) {
        anyone.withHeader("Tinyhop-Rescue-Key", guess).signIn(name, password).expect(429);
      }
      operator.signIn(name, "a guess").expect(401);
      operator.signIn(user.username(), user.password()).expect(403);

      String token = operator.signIn(name, password).expect(200).text("/token");
      anyone.signIn(name, password).expect(429);
      anyone.withToken(token).delete(knobs).expect(204);
      anyone.signIn(user.username(), user.password()).expect(200);
    } finally {
      admin.put(knobs, Map.of("rps", -1)).expect(200);
    }
  }

  private Client signedIn(String username) {
    return anyone.withToken(anyone.signIn(username, PASSWORD).expect(200).text("/token"));
  }
}
