package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SessionCookieTest extends Journey {
  private Reply signIn(String origin) {
    Account account = anyone.newAccount();
    return anyone
        .withHeader("Origin", origin)
        .post(
            "/api/session", Map.of("username", account.username(), "password", account.password()));
  }

  @Test
  void theCookieWritesOnlyFromTinyhopsOwnPagesAndEndsWithSignOut() {
    String own = stack.address().toString();
    Reply signedIn = signIn(own).expect(204);
    Client browser = anyone.withHeader("Cookie", signedIn.header("Set-Cookie").split(";", 2)[0]);
    Map<String, Object> link = Map.of("url", newUrl(), "private", true);

    for (Client forger :
        List.of(
            browser,
            browser.withHeader("Origin", "null"),
            browser.withHeader("Origin", own + "0"),
            browser.withHeader("Sec-Fetch-Site", "same-site"))) {
      assertProblem(forger.tryCreate(link), 403, "forbidden");
    }
    assertThat(browser.links()).isEmpty();
    String code = browser.withHeader("Origin", own).create(link).code();
    browser.withHeader("Sec-Fetch-Site", "cross-site").visit(code).expect(302);

    assertThat(
            browser
                .withHeader("Origin", own)
                .post("/api/signout", Map.of())
                .expect(204)
                .header("Set-Cookie"))
        .contains("Max-Age=0");
    await().atMost(Duration.ofSeconds(10)).until(() -> browser.visit(code).status() == 401);
  }

  @Test
  void anotherSiteCannotSignABrowserIn() {
    assertProblem(signIn("https://elsewhere.example"), 403, "forbidden");
  }

  @Test
  void overTlsTheCookieIsSecure() {
    assertThat(signIn("https://" + stack.address().getAuthority()).header("Set-Cookie"))
        .containsIgnoringCase("; Secure")
        .containsIgnoringCase("; HttpOnly");
  }
}
