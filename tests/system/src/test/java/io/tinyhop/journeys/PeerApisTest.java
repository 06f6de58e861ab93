package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import io.restassured.http.ContentType;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Json;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.Commands;
import io.tinyhop.stacks.SharedStack;
import io.tinyhop.testing.Checkout;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

/** Shlink's and YOURLS's APIs: their own clients, and what those cannot send. */
class PeerApisTest extends Journey {

  private static final String YOURLS = "/yourls-api.php";

  /** The tests of two JVMs may ask at once. */
  static void installPeers() {
    String peers = Checkout.root() + "/gateway/console/peers";
    Commands.run(
        Map.of(),
        "flock",
        peers + "/package.json",
        "sh",
        "-c",
        "cd \"$0\" && { [ node_modules/.package-lock.json -nt package-lock.json ] || \"$1\" ci; }",
        peers,
        Toolchain.program("npm").toString());
  }

  @Test
  void theRealClientsWork() {
    installPeers();
    ConsoleTest.runJourneys(stack, "peers", Map.of());
  }

  @Test
  void yourlsAnswersInEveryFormatAndKeepsTextAsText() throws Exception {
    Client user = anyone.newAccount().client();
    String call = YOURLS + "?signature=" + keyOf(user, "write") + "&action=";
    Link link = user.create(Map.of("url", newUrl(), "title", "</title><b>&"));
    String expand = call + "expand&shorturl=" + link.code();

    Document xml =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(anyone.get(expand).expect(200).body().getBytes(UTF_8)));
    assertThat(xml.getElementsByTagName("title").item(0).getTextContent())
        .isEqualTo("</title><b>&");
    assertThat(anyone.get(expand + "&format=simple").body()).isEqualTo(link.url());
    assertThat(anyone.get(expand + "&format=jsonp&callback=a.b").body())
        .startsWith("a.b({")
        .contains(link.url());
    assertThat(anyone.get(expand + "&format=jsonp&callback=alert(1)//").expect(400).body())
        .doesNotContain("alert");
    assertThat(anyone.get(call + "db-stats&format=json").text("/db-stats/total_links"))
        .isEqualTo("1");
    for (String filter : List.of("top", "bottom", "rand", "last")) {
      assertThat(
              anyone
                  .get(call + "stats&format=json&limit=5&filter=" + filter)
                  .text("/links/link_1/shorturl"))
          .isEqualTo(link.shortUrl());
    }
    assertThat(anyone.get(call + "version&format=simple").body()).startsWith("1.");
    anyone.get(call + "explode").expect(400);
    anyone.get(call + "url-stats&shorturl=" + stranger.create(newUrl()).code()).expect(404);
    assertThat(anyone.get(call + "shorturl&format=json&url=javascript:1").expect(400).text("/code"))
        .isEqualTo("error:nourl");
    assertThat(
            anyone
                .get(call + "shorturl&format=json&keyword=" + link.code() + "&url=" + newUrl())
                .expect(400)
                .text("/code"))
        .isEqualTo("error:keyword");
    assertThat(anyone.get(expand + "&timestamp=1").expect(403).body()).contains("only a hash");
  }

  @Test
  void yourlsTakesAPasswordInEitherKindOfFormUntilItChanges() {
    Account account = anyone.newAccount();
    Map<String, String> fields =
        Map.of(
            "username",
            account.username(),
            "password",
            account.password(),
            "action",
            "shorturl",
            "format",
            "json",
            "title",
            "Café");

    request()
        .contentType("application/x-www-form-urlencoded; charset=utf-8")
        .formParams(fields)
        .formParam("url", newUrl())
        .post(YOURLS)
        .then()
        .statusCode(200);
    var curl =
        new ArrayList<>(
            List.of(
                "curl",
                "-sS",
                "--noproxy",
                "*",
                stack.address() + YOURLS,
                "--form-string",
                "url=" + newUrl()));
    fields.forEach(
        (name, value) ->
            curl.addAll(List.of("--form-string", name + "=" + value.replace("é", "e"))));
    assertThat(Commands.run(Map.of(), curl.toArray(String[]::new)))
        .contains("\"status\":\"success\"");
    assertThat(account.client().get("/api/links").json().findValuesAsText("title"))
        .containsExactly("Cafe", "Café");
    assertThat(account.client().get("/api/links").json().findValuesAsText("neverExpires"))
        .containsOnly("true");

    account
        .client()
        .patch(
            "/api/me",
            Map.of("password", "another password", "currentPassword", account.password()))
        .expect(200);
    request()
        .contentType(ContentType.URLENC)
        .formParams(fields)
        .post(YOURLS)
        .then()
        .statusCode(403);
  }

  @Test
  void bothKeepToKeysTeamsAndLimitsAndNeverTakeTheCookie() {
    Account account = anyone.newAccount();
    Client user = account.client();
    Client browser = anyone.withHeader("Cookie", "tinyhop_session=" + account.token());
    String shorten = YOURLS + "?action=shorturl&url=" + newUrl();
    browser.get(shorten).expect(403);
    assertThat(browser.get("/rest/v3/tags").expect(401).text("/type"))
        .endsWith("missing-authentication");
    anyone.get(shorten + "&signature=" + keyOf(user, "read")).expect(403);

    Team team = Team.madeBy(user);
    String teamKey =
        user.post(team.at("/api/keys"), Map.of("name", "Peer", "scope", "write")).text("/key");
    anyone.get(shorten + "&signature=" + teamKey).expect(200);
    assertThat(
            anyone
                .withHeader("X-Api-Key", teamKey)
                .get("/rest/v3/short-urls")
                .text("/shortUrls/pagination/totalItems"))
        .isEqualTo("1");
    assertThat(user.links()).isEmpty();
    anyone
        .get(shorten + "&team=" + team.id() + "&signature=" + keyOf(stranger, "write"))
        .expect(404);

    String key = keyOf(user, "write");
    admin()
        .put("/api/admin/throttles/create?suffix=" + account.username(), Map.of("rps", 0))
        .expect(200);
    anyone.get(shorten + "&signature=" + key).expect(429);
    anyone
        .withHeader("X-Api-Key", key)
        .post("/rest/v3/short-urls", Map.of("longUrl", newUrl()))
        .expect(429);
    admin()
        .put("/api/admin/budgets/reads?suffix=" + account.username(), Map.of("bytes", 0))
        .expect(200);
    await().until(() -> anyone.get(YOURLS + "?action=version&signature=" + key).status() == 429);
    anyone.withHeader("X-Api-Key", key).get("/rest/v3/tags").expect(429);
    assertThat(
            Stream.of("gateway", "link-service").map(name -> contentOf(stack.log(name).toFile())))
        .noneMatch(log -> log.contains(key));
  }

  @Test
  void anAdminsTokenSetsADomainsRedirects() {
    String host = "peer-" + UUID.randomUUID() + ".test";
    Client admin = admin();
    admin
        .put("/api/admin/domains/" + host, Map.of("rootRedirect", "https://example.com/root"))
        .expect(200);
    Client shlink =
        anyone.withHeader(
            "X-Api-Key",
            anyone.signIn(SharedStack.ADMIN_USERNAME, SharedStack.ADMIN_PASSWORD).text("/token"));

    Reply set =
        shlink
            .patch(
                "/rest/v3/domains/redirects",
                Map.of("domain", host, "invalidShortUrlRedirect", "https://example.com/lost"))
            .expect(200);

    assertThat(List.of(set.text("/baseUrlRedirect"), set.text("/regular404Redirect")))
        .containsExactly("https://example.com/root", "https://example.com/lost");
    admin.delete("/api/admin/domains/" + host).expect(204);
  }

  @Test
  void linksWithTheApisNamesStillRedirect() {
    for (String alias : List.of("rest", "rest/vegan", "yourls-api.php")) {
      Link link = owner.create(Map.of("url", newUrl(), "alias", alias, "redirectStatus", 307));
      assertThat(anyone.get("/" + alias).expect(307).header("Location")).isEqualTo(link.url());
      request()
          .contentType(ContentType.URLENC)
          .formParam("a", "b")
          .post("/" + alias)
          .then()
          .statusCode(307);
    }
    assertThat(anyone.get("/rest/health").expect(200).text("/status")).isEqualTo("pass");
  }

  private static String keyOf(Client user, String scope) {
    return user.post("/api/keys", Map.of("name", "Peer", "scope", scope)).expect(201).text("/key");
  }

  @Test
  void shlinksListTakesEachDocumentedValue() {
    Client user = anyone.newAccount().client();
    Client shlink = anyone.withHeader("X-Api-Key", keyOf(user, "read"));
    IntStream.range(0, 12)
        .forEach(
            n ->
                user.create(
                    Map.of("url", newUrl(), "title", "Menu " + n, "tags", List.of("a", "b"))));
    Stream<String> orders =
        Stream.of("dateCreated", "shortCode", "longUrl", "title", "visits", "nonBotVisits")
            .flatMap(field -> Stream.of("orderBy=" + field + "-ASC", "orderBy=" + field + "-DESC"));

    Stream.concat(
            orders,
            Stream.of(
                "page=1",
                "domain=DEFAULT",
                "domain=localhost",
                "tags%5B%5D=a&tags%5B%5D=c&tagsMode=any",
                "tags%5B%5D=a&tags%5B%5D=b&tagsMode=all",
                "excludeTags%5B%5D=c&excludeTagsMode=any",
                "excludeTags%5B%5D=a&excludeTags%5B%5D=c&excludeTagsMode=all",
                "startDate=2020-01-01T00:00:00%2B00:00&endDate=2120-01-01T00:00:00%2B01:00",
                "excludeMaxVisitsReached=true",
                "excludeMaxVisitsReached=false",
                "excludePastValidUntil=true",
                "excludePastValidUntil=false",
                "searchTerm=menu"))
        .forEach(
            query ->
                onceItHasSpread()
                    .untilAsserted(
                        () ->
                            assertThat(
                                    shlink
                                        .get("/rest/v3/short-urls?itemsPerPage=-1&" + query)
                                        .expect(200)
                                        .json()
                                        .at("/shortUrls/data"))
                                .as(query)
                                .hasSize(12)));
  }

  @Test
  void shlinkTakesJsonAsPlainTextKeepsCrawlableAndWritesWholeSeconds() {
    Client shlink = anyone.withHeader("X-Api-Key", keyOf(owner, "write"));

    Reply made =
        shlink
            .withHeader("Content-Type", "text/plain")
            .send(
                "POST",
                "/rest/v3/short-urls",
                BodyPublishers.ofString(Json.write(Map.of("longUrl", newUrl(), "crawlable", true))))
            .expect(200);

    assertThat(made.text("/dateCreated")).matches(".*T\\d\\d:\\d\\d:\\d\\d(Z|\\+00:00)");
    assertThat(shlink.get("/rest/v3/short-urls/" + made.text("/shortCode")).text("/crawlable"))
        .isEqualTo("true");
    assertThat(owner.get("/api/links/" + made.text("/shortCode")).text("/crawlable"))
        .isEqualTo("true");
  }

  @Test
  void shlinksShortenTakesAWritingKeyInTheQueryAndLogsItNowhere() throws Exception {
    String key = keyOf(owner, "write");
    String url = newUrl();
    String call = "/rest/v2/short-urls/shorten?longUrl=" + url + "&apiKey=";

    String shortUrl = anyone.get(call + key + "&format=txt").expect(200).body();

    assertThat(anyone.get(URI.create(shortUrl).getPath()).location()).isEqualTo(url);
    assertThat(anyone.get(call + key).expect(200).text("/shortUrl")).isEqualTo(shortUrl);
    anyone.get(call.replace(url, newUrl()) + keyOf(owner, "read")).expect(403);
    anyone.get(call + "wrong").expect(401);
    anyone.get("/rest/v3/short-urls?apiKey=" + key).expect(401);
    stack.stop("link-service");
    try {
      anyone.get(call + key).expect(502, 503);
    } finally {
      stack.start("link-service");
    }
    for (String name : List.of("gateway", "link-service")) {
      assertThat(SharedStack.HOME.resolve("logs/" + name + ".log"))
          .content()
          .isNotEmpty()
          .doesNotContain(key);
    }
  }

  @Test
  void yourlsTakesItsOtherSpellings() {
    owner.create(newUrl());
    String call = YOURLS + "?action=stats&limit=1&signature=" + keyOf(owner, "read");

    assertThat(anyone.get(call + "&format=json&filter=random").expect(200).json().get("links"))
        .hasSize(1);
    assertThat(anyone.get(call + "&format=jsonp&jsonp=show").expect(200).body()).contains("show(");
  }
}
