package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Json;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Browsers leave most signs in an address as they are, whatever RFC 3986 says. */
class RequestTargetsTest extends Journey {
  private static final String BROWSER = "User-Agent: " + CHROME;
  private static final List<String> PRINTABLE =
      IntStream.rangeClosed('!', '~').mapToObj(Character::toString).toList();

  private RawClient gateway() {
    return new RawClient(stack.address());
  }

  @Test
  void everyPrintableCharacterInTheQueryIsPassedOnAndCounted() {
    Link link = owner.create(newUrl());
    List<String> queries =
        Stream.concat(
                PRINTABLE.stream().flatMap(sign -> Stream.of("a=1" + sign + "z", sign)),
                Stream.of(
                    "utm_campaign=spring|sale",
                    "k={keyword}",
                    "x=50%off",
                    "e=*|EMAIL|*",
                    "x=%a",
                    "q=Größe"))
            .toList();
    for (String query : queries) {
      assertThat(gateway().get("/" + link.code() + "?" + query, BROWSER).location())
          .isEqualTo(link.url() + "?" + query.replace("#", "%23").replace("öß", "%C3%B6%C3%9F"));
    }
    assertThat(
            gateway().get("/api/tinyurl/" + link.code() + "?x=50%off|", BROWSER).text("/redirect"))
        .isEqualTo(link.url());
    assertThat(counted(owner, link, queries.size() + 1).clicks()).isEqualTo(queries.size() + 1);
  }

  @Test
  void everyPrintableCharacterInAGoLinksPathIsPassedOnAndCounted() {
    Link link = owner.create(Map.of("url", newUrl(), "forwardPath", true));
    Map<String, String> escaped = Map.of("#", "%23", "\\", "%5C", "%", "%25");
    for (String sign : PRINTABLE) {
      assertThat(follow("/" + link.code() + "/a" + sign + "z").location())
          .isEqualTo(link.url() + "/a" + escaped.getOrDefault(sign, sign) + "z");
    }
    assertThat(follow("/" + link.code() + "/a[1]/5%/10%?x=%").location())
        .isEqualTo(link.url() + "/a[1]/5%25/10%25?x=%");
    assertThat(counted(owner, link, PRINTABLE.size() + 1).clicks()).isEqualTo(PRINTABLE.size() + 1);
  }

  @Test
  void aSignAfterACodeIsDroppedOrGetsAPage() {
    Link link = owner.create(newUrl());
    for (String sign : PRINTABLE) {
      Reply reply = follow("/" + link.code() + sign);
      if ("/.,;:!?)]}>'\"*_~".contains(sign)) {
        assertThat(reply.location()).isEqualTo(link.url());
      } else {
        assertThat(reply.expect(sign.equals("+") ? 200 : 404).body()).contains("<h1");
      }
    }
  }

  @Test
  void aStrayPercentSignHidesNoParameterFromRulesOrStatistics() {
    Link link =
        owner.create(
            Map.of(
                "url",
                newUrl(),
                "overrideQuery",
                true,
                "rules",
                List.of(
                    Map.of(
                        "url",
                        "https://example.com/sale?x=1",
                        "when",
                        Map.of("query", Map.of("x", "50%off"))))));
    String query = "?x=50%off&utm_campaign=spring|sale&utm_source=";
    assertThat(follow("/" + link.code() + query + "Größe").location())
        .isEqualTo("https://example.com/sale" + query + "Gr%C3%B6%C3%9Fe");
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () ->
                assertThat(owner.get("/api/links/" + link.code() + "/stats").body())
                    .contains("\"spring|sale\"", "\"Größe\""));
  }

  @Test
  void theApiReadsASignAsItDoesItsEscape() {
    Account account = anyone.newAccount();
    String token = "Authorization: Bearer " + account.token();
    String tag = "a|{ß}^[1]";
    Link link = account.client().create(Map.of("url", newUrl(), "tags", List.of(tag)));
    assertThat(gateway().get("/api/links?tag=" + tag, token).expect(200).body())
        .contains(link.id());
    for (String sign : PRINTABLE) {
      for (String target :
          List.of(
              "/api/links/a",
              "/api/links?q=a",
              "/api/keys/a",
              "/api/me?_=a",
              "/rest/v3/short-urls/a")) {
        Reply reply = gateway().get(target + sign + "z", token, "X-Api-Key: " + account.token());
        assertThat(reply.status()).as("%s", reply).isLessThan(500);
        assertThat(reply.header("Content-Type")).as("%s", reply).contains("json");
      }
    }
  }

  @Test
  void aBodyArrivesWholeBehindAnUnescapedSign() {
    Account account = anyone.newAccount();
    String url = newUrl();
    String body = " ".repeat(300_000) + Json.write(Map.of("url", url));
    List<String> headers =
        List.of(
            "Host: localhost",
            "Authorization: Bearer " + account.token(),
            "Content-Type: application/json",
            "Content-Length: " + body.length());
    assertProblem(
        gateway().send("POST /api/links?_=% HTTP/1.1", headers, body), 400, "bad-request");
    assertThat(account.client().links()).isEmpty();
    gateway().send("POST /api/links?_=| HTTP/1.1", headers, body).expect(201);
    assertThat(account.client().links()).map(Link::url).containsExactly(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/api/links?q=50%off",
        "/api/links/50%off",
        "/api/me?a=%",
        "/api/signin-options?%zz",
        "/api/oidc/callback?state=%",
        "//example.com/%",
        "/\\example.com/%",
        "/a%00",
        "/a b",
        "/../a"
      })
  void aMalformedAddressIsAProblem(String target) {
    assertProblem(gateway().get(target), 400, "bad-request");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/code", "/api/links", "/api/me"})
  void aMalformedHostIsAProblem(String target) {
    assertProblem(gateway().send("GET " + target + " HTTP/1.0", List.of()), 400, "bad-request");
    for (String host : List.of("a:b", "a:99999", "a|b", "[::1", "a%zz", "a b")) {
      assertProblem(
          gateway().send("GET " + target + " HTTP/1.1", List.of("Host: " + host)),
          400,
          "bad-request");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/code", "/api/links", "/api/me"})
  void aMalformedHeaderIsAProblem(String target) {
    for (String header :
        List.of("X-Note: a\0b", "X Note: a", "Content-Length: x", "Transfer-Encoding: x")) {
      assertProblem(gateway().get(target, header), 400, "bad-request");
    }
  }

  /** As a browser, but no further than the gateway's own redirects. */
  private Reply follow(String target) {
    Reply reply = gateway().get(target, BROWSER, "Accept: text/html");
    return reply.status() == 307 ? follow(reply.header("Location")) : reply;
  }
}
