package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.anyOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.containsStringIgnoringCase;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.notNullValue;
import static org.hamcrest.Matchers.oneOf;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What clients of the simpler TinyURL server rely on. */
class TinyUrlRoutesTest extends Journey {
  private static final String CREATE = "/api/tinyurl/create";
  private static final String ORIGIN = "https://app.example";

  @Test
  void createResolveAndListWithUnknownFieldsIgnored() {
    String username = "user-" + UUID.randomUUID();
    var account =
        Map.of(
            "name", "Old client", "username", username, "password", "long enough", "theme", "dark");
    anyone.post("/api/signup", account).expect(200);
    String token = anyone.post("/api/signin", account).expect(200).text("/token");
    Client user = anyone.withToken(token);
    Link older = user.create(newUrl());
    String url = newUrl();

    Reply created = user.post(CREATE, Map.of("url", url, "theme", "dark")).expect(200);
    String code = created.text("/tinyurl");
    assertThat(created.text("/shortUrl")).isEqualTo(stack.address() + "/" + code);
    assertThat(user.post(CREATE, Map.of("url", url)).expect(200).text("/tinyurl")).isEqualTo(code);
    assertThat(anyone.get("/api/tinyurl/" + code).expect(200).text("/redirect")).isEqualTo(url);

    Link link = counted(user, user.link(code), 1);
    request()
        .header("Authorization", token)
        .get("/api/tinyurl/userlinks")
        .then()
        .statusCode(200)
        .body("links.hash", contains(code, older.code()))
        .body("links[0]._id", equalTo(link.id()))
        .body("links[0].link", equalTo(url))
        .body("links[0].public", notNullValue())
        .body("links[0].count", equalTo(1))
        .body("links[0].createdAt", notNullValue());
  }

  @ParameterizedTest
  @CsvSource({
    "1, 200",
    "\"1\", 200",
    "true, 200",
    "0, 403",
    "\"0\", 403",
    "false, 403",
    "\"false\", 403"
  })
  void publicIsReadInEachOfItsSpellings(String value, int statusForOthers) {
    String json = "{\"url\": \"%s\", \"public\": %s}".formatted(newUrl(), value);
    String path = "/api/tinyurl/" + owner.postJson(CREATE, json).expect(200).text("/tinyurl");

    assertThat(anyone.get(path).status()).isEqualTo(statusForOthers);
    assertThat(owner.get(path).status()).isEqualTo(200);
  }

  @Test
  void invalidInputListsItsParameters() {
    assertInvalidParameter(owner.post(CREATE, Map.of("url", "javascript:void(0)")), "url");
    assertInvalidParameter(owner.post(CREATE, Map.of("url", newUrl(), "public", "no")), "public");
    assertInvalidParameter(
        anyone.signUp("Hasty", "user-" + UUID.randomUUID(), "short"), "password");
    assertInvalidParameter(
        anyone.post("/api/signin", Map.of("password", "long enough")), "username");
  }

  @Test
  void everyOtherProblemHasAnErrorTextThatAnyOriginMayRead() {
    String taken = anyone.newAccount().username();
    String secret = owner.create(Map.of("url", newUrl(), "private", true)).code();
    String deleted = owner.create(newUrl()).code();
    owner.deleteLink(deleted);
    Client page = anyone.withHeader("Origin", ORIGIN);

    assertError(page.signUp("Late", taken, "long enough"), 409, "username-taken");
    assertError(page.signIn(taken, "wrong password"), 401, "bad-credentials");
    assertError(page.postJson("/api/signin", "{\"user"), 400, "bad-request");
    assertError(page.post(CREATE, Map.of("url", newUrl())), 401, "unauthenticated");
    assertError(page.get("/api/tinyurl/userlinks"), 401, "unauthenticated");
    assertError(page.get("/api/tinyurl/" + secret), 403, "forbidden");
    assertError(inBrowser(page).get("/api/tinyurl/noSuchOne"), 404, "not-found");
    assertError(page.get("/api/tinyurl/" + deleted), 410, "deleted");
  }

  @ParameterizedTest
  @CsvSource({
    "POST, /api/signup",
    "POST, /api/signin",
    "POST, /api/tinyurl/create",
    "GET, /api/tinyurl/userlinks",
    "GET, /api/tinyurl/anyCode"
  })
  void aPreflightFromAnyOriginPasses(String method, String path) {
    request()
        .header("Origin", ORIGIN)
        .header("Access-Control-Request-Method", method)
        .header("Access-Control-Request-Headers", "authorization,content-type")
        .options(path)
        .then()
        .statusCode(oneOf(200, 204))
        .header("Access-Control-Allow-Origin", oneOf("*", ORIGIN))
        .header("Access-Control-Allow-Headers", containsStringIgnoringCase("authorization"))
        // To a browser, * stands for every header but Authorization.
        .header(
            "Access-Control-Allow-Headers",
            anyOf(containsStringIgnoringCase("content-type"), containsString("*")));
  }

  @Test
  void onlyTheseRoutesAreOpenToOtherOrigins() {
    Client page = owner.withHeader("Origin", ORIGIN);
    Reply created = page.post(CREATE, Map.of("url", newUrl())).expect(200);

    assertOpen(created);
    assertOpen(page.get("/api/tinyurl/" + created.text("/tinyurl")).expect(200));
    assertOpen(page.get("/api/tinyurl/userlinks").expect(200));
    assertThat(page.get("/api/links").headers().firstValue("Access-Control-Allow-Origin"))
        .isEmpty();
  }

  private static void assertInvalidParameter(Reply reply, String name) {
    String message = assertInvalid(reply, name);
    assertThat(reply.text("/error/errors/0/param")).isEqualTo(name);
    assertThat(reply.text("/error/errors/0/msg")).isEqualTo(message);
  }

  private static void assertError(Reply reply, int status, String cause) {
    assertProblem(reply, status, cause);
    assertThat(reply.json().required("error").textValue()).isNotBlank();
    assertOpen(reply);
  }

  private static void assertOpen(Reply reply) {
    assertThat(reply.headers().allValues("Access-Control-Allow-Origin"))
        .as("%s", reply)
        .singleElement()
        .isIn("*", ORIGIN);
  }
}
