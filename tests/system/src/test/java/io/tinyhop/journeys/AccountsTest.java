package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccountsTest extends Journey {
  private static final String PASSWORD = "correct horse battery";

  @Test
  void signUpThenSignInGivesAWorkingTokenForADay() {
    String username = newUsername();
    JsonNode account = anyone.signUp("Åsa 李", username, PASSWORD).expect(200).json();
    assertThat(account.fieldNames()).toIterable().containsOnly("id", "name", "username");

    Reply session = anyone.signIn(username, PASSWORD).expect(200);
    assertThat(session.text("/user/_id")).isEqualTo(account.get("id").asText());
    assertThat(session.text("/user/name")).isEqualTo("Åsa 李");
    assertThat(session.text("/user/username")).isEqualTo(username);
    assertThat(session.text("/user/role")).isEqualTo("user");
    assertThat(Instant.parse(session.text("/expiresAt")))
        .isCloseTo(Instant.now().plus(Duration.ofDays(1)), within(1, ChronoUnit.MINUTES));
    assertThat(anyone.withToken(session.text("/token")).links()).isEmpty();
  }

  @Test
  void usernamesIgnoreCaseAndMayBeEmailAddresses() {
    String username = newUsername() + "+links@Example.com";
    anyone.signUp("First", username, PASSWORD).expect(200);

    String shouted = username.toUpperCase(Locale.ROOT);
    assertProblem(anyone.signUp("Second", shouted, "another password"), 409, "username-taken");
    assertThat(anyone.signIn(shouted, PASSWORD).text("/user/name")).isEqualTo("First");
  }

  @Test
  void ofConcurrentSignUpsForOneNameOneSucceeds() {
    String username = newUsername();
    assertThat(Parallel.map(4, 4, i -> anyone.signUp("Twin", username, PASSWORD).status()))
        .containsExactlyInAnyOrder(200, 409, 409, 409);
  }

  @Test
  void aWrongNameAndAWrongPasswordLookTheSame() {
    Reply wrongPassword = anyone.signIn(anyone.newAccount().username(), PASSWORD);
    Reply wrongName = anyone.signIn(newUsername(), PASSWORD);

    assertProblem(wrongPassword, 401, "bad-credentials");
    assertThat(wrongName.status()).isEqualTo(401);
    assertThat(wrongName.body()).isEqualTo(wrongPassword.body());
    assertThat(wrongName.headers().map().keySet())
        .isEqualTo(wrongPassword.headers().map().keySet());
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "é"})
  void theLastCharacterOfTheLongestPasswordCounts(String letter) {
    String username = newUsername();
    String start = letter.repeat(1023);
    anyone.signUp("Careful", username, start + "a").expect(200);

    assertThat(anyone.signIn(username, start + "b").status()).isEqualTo(401);
    assertThat(anyone.signIn(username, start).status()).isEqualTo(401);
    assertThat(anyone.signIn(username, start + "a").status()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 7, 1025})
  void aPasswordOfTheWrongLengthIsRefused(int length) {
    assertInvalid(anyone.signUp("Hasty", newUsername(), "x".repeat(length)), "password");
  }

  @Test
  void aBareTokenWorksToo() {
    Client bare = anyone.withHeader("Authorization", anyone.newAccount().token());
    assertThat(bare.get("/api/links").status()).isEqualTo(200);
  }

  @Test
  void managingLinksNeedsAGenuineToken() {
    String mine = anyone.newAccount().token();
    String theirs = anyone.newAccount().token();
    String spliced =
        theirs.substring(0, theirs.lastIndexOf('.')) + mine.substring(mine.lastIndexOf('.'));
    String code = owner.create(newUrl()).code();

    for (Client caller : List.of(anyone, anyone.withToken("nonsense"), anyone.withToken(spliced))) {
      assertProblem(caller.tryCreate(Map.of("url", newUrl())), 401, "unauthenticated");
      assertProblem(caller.get("/api/links"), 401, "unauthenticated");
      assertProblem(caller.get("/api/links/" + code), 401, "unauthenticated");
      assertProblem(caller.delete("/api/links/" + code), 401, "unauthenticated");
    }
  }

  private static String newUsername() {
    return "user-" + UUID.randomUUID();
  }
}
