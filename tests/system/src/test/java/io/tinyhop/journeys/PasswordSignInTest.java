package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Reply;
import io.tinyhop.stacks.SharedStack;
import io.tinyhop.stacks.Stacks;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every door that takes a password follows the same rules. */
class PasswordSignInTest extends Journey {
  /** A route that takes a username and a password, and its status for a refusal. */
  enum Door {
    TOKEN("/api/signin", 401),
    CONSOLE("/api/session", 401),
    YOURLS("/yourls-api.php", 403);

    private final String path;
    private final int refusal;

    Door(String path, int refusal) {
      this.path = path;
      this.refusal = refusal;
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachRefusalOfAnAccountIsInItsAuditLog(Door door) {
    Account account = anyone.newAccount();
    String user = "/api/admin/users/" + account.username();

    knock(door, account.username(), "not the password").expect(door.refusal);
    knock(door, account.username(), account.password()).expect(200, 204);
    admin().patch(user, Map.of("disabled", true)).expect(200);
    knock(door, account.username(), account.password()).expect(door.refusal);
    admin().patch(user, Map.of("disabled", false)).expect(200);

    Client back =
        anyone.withToken(anyone.signIn(account.username(), account.password()).text("/token"));
    assertThat(back.items("/api/audit?limit=100", entry -> entry))
        .filteredOn(entry -> entry.get("action").asText().equals("signin.refused"))
        .map(entry -> entry.get("detail").asText())
        .satisfiesExactly(
            detail -> assertThat(detail).startsWith("disabled account"),
            detail -> assertThat(detail).startsWith("wrong password"));
  }

  @ParameterizedTest
  @EnumSource
  void guessesAtOneDoorCloseThemAll(Door guessedAt) {
    Account account = anyone.newAccount();
    admin()
        .put(
            "/api/admin/throttles/sign-in-by-name?suffix=" + account.username(),
            Map.of("rps", 0.001, "burst", 1, "window", 1000))
        .expect(200);

    knock(guessedAt, account.username().toUpperCase(Locale.ROOT), "a guess")
        .expect(guessedAt.refusal);

    for (Door door : Door.values()) {
      knock(door, account.username(), account.password()).expect(429);
    }
    account
        .client()
        .patch("/api/me", Map.of("password", "a new one", "currentPassword", account.password()))
        .expect(429);
  }

  @Test
  void withPasswordsOffOnlyTheFirstAdminGetsInAndOnlyToASession() {
    Account account = anyone.newAccount();
    // The provider is first asked at a sign-in through it, and this test makes none.
    var off =
        Map.of(
            "TINYHOP_PASSWORD_SIGNIN", "off",
            "TINYHOP_OIDC_ISSUER", stack.address() + "/no-provider",
            "TINYHOP_OIDC_CLIENT_ID", "tinyhop",
            "TINYHOP_OIDC_CLIENT_SECRET", "unused");
    try {
      Stacks.restartWith(stack, "auth-service", off);
      Stacks.restartWith(stack, "link-service", off);

      for (Door door : Door.values()) {
        assertThat(knock(door, account.username(), account.password()).expect(403).body())
            .contains("Passwords are turned off");
        assertThat(
                knock(door, SharedStack.ADMIN_USERNAME, SharedStack.ADMIN_PASSWORD).status() == 403)
            .isEqualTo(door == Door.YOURLS);
      }
    } finally {
      stack.up();
    }
  }

  private Reply knock(Door door, String username, String password) {
    return door == Door.YOURLS
        ? anyone.get(
            "%s?action=version&format=json&username=%s&password=%s"
                .formatted(door.path, username, URLEncoder.encode(password, UTF_8)))
        : anyone.post(door.path, Map.of("username", username, "password", password));
  }
}
