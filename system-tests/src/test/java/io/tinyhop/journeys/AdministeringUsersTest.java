package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Parallel;
import io.tinyhop.stacks.SharedStack;
import io.tinyhop.stacks.Stacks;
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
    var settings = new HashMap<>(stack.serviceSettings());
    settings.put("TINYHOP_PORT", String.valueOf(stack.address().getPort()));
    settings.put("TINYHOP_SIGNUP", "closed");
    settings.put("TINYHOP_ADMIN_USERNAME", squatter.username());
    var closed = Stacks.in(SharedStack.HOME, settings);
    stack.stop("auth-service");
    try {
      closed.start("auth-service");
      await().atMost(Duration.ofSeconds(30)).until(() -> admin.get("/api/me").status() == 200);
      String username = "user-" + UUID.randomUUID();

      assertProblem(anyone.signUp("Test", username, PASSWORD), 403, "sign-up-closed");
      admin.post(USERS, Map.of("username", username, "password", PASSWORD)).expect(201);
      assertThat(signedIn(username).get("/api/me").text("/username")).isEqualTo(username);
      assertProblem(
          anyone.signIn(squatter.username(), SharedStack.ADMIN_PASSWORD), 401, "bad-credentials");
      assertThat(squatter.client().get("/api/me").text("/role")).isEqualTo("user");
    } finally {
      closed.stop("auth-service");
      stack.start("auth-service");
      await().atMost(Duration.ofSeconds(30)).until(() -> admin.get("/api/me").status() == 200);
    }
  }

  private Client signedIn(String username) {
    return anyone.withToken(anyone.signIn(username, PASSWORD).expect(200).text("/token"));
  }
}
