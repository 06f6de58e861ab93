package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProtectedVisitsTest extends Journey {
  @Test
  void aBrowserGivesThePasswordInAFormAndIsSentOnWithA303() {
    Link link = owner.create(Map.of("url", newUrl(), "password", "sé same", "redirectStatus", 307));
    Client browser = inBrowser(anyone);

    Reply form = browser.visit(link.code()).expect(401);
    Reply wrong = submit(browser, link.code(), "password=no").expect(403);
    for (Reply page : List.of(form, wrong)) {
      assertThat(page.body()).contains("<form method=\"post\">");
      assertThat(page.header("Content-Security-Policy")).doesNotContain("form-action");
      assertHides(page, link);
    }
    Reply right = submit(browser, link.code() + "?a=1", "password=s%C3%A9+same").expect(303);
    assertThat(right.header("Location")).isEqualTo(link.url() + "?a=1");
    assertThat(right.header("Cache-Control")).isEqualTo("no-store");
  }

  @Test
  void aBrokenOrHugeFormIsRefused() {
    String code = owner.create(Map.of("url", newUrl(), "password", "sesame")).code();
    assertProblem(submit(anyone, code, ""), 401, "password-required");
    assertProblem(submit(anyone, code, "password=%zz"), 400, "bad-request");
    assertProblem(submit(anyone, code, "password=" + "x".repeat(20_000)), 413, "too-large");
  }

  @Test
  void theLimitIsSpentOnlyByAViewerWithThePasswordOnEitherRoute() {
    Account viewer = anyone.newAccount();
    Link link =
        owner.create(
            Map.of(
                "url",
                newUrl(),
                "private",
                true,
                "viewers",
                List.of(viewer.username()),
                "password",
                "sesame",
                "maxClicks",
                2));
    Client knowing = viewer.client().withHeader("Link-Password", "sesame");
    String tinyUrl = "/api/tinyurl/" + link.code();

    for (String path : List.of("/" + link.code(), tinyUrl)) {
      assertHides(anyone.withHeader("Link-Password", "sesame").get(path).expect(401, 403), link);
      assertProblem(stranger.withHeader("Link-Password", "sesame").get(path), 403, "forbidden");
      assertProblem(viewer.client().get(path), 401, "password-required");
      assertProblem(knowing.withHeader("Link-Password", "no").get(path), 403, "wrong-password");
    }
    assertThat(knowing.visit(link.code()).location()).isEqualTo(link.url());
    assertThat(knowing.get(tinyUrl).text("/redirect")).isEqualTo(link.url());
    assertProblem(knowing.get(tinyUrl), 410, "used-up");
  }

  @Test
  void previewsNeitherSpendALimitNorLearnTheDestination() {
    Link link = owner.create(Map.of("url", newUrl(), "maxClicks", 1));
    Client browser = inBrowser(anyone);
    Client chat = anyone.withUserAgent("WhatsApp/2.23.20.0 A");

    assertHides(chat.visit(link.code()).expect(200), link);
    assertHides(chat.get("/api/tinyurl/" + link.code()).expect(200), link);
    assertHides(browser.head("/" + link.code()).expect(200), link);
    assertHides(browser.withHeader("Sec-Purpose", "prefetch").visit(link.code()).expect(200), link);

    assertThat(browser.visit(link.code()).location()).isEqualTo(link.url());
    assertHides(browser.visit(link.code()).expect(410), link);
    assertThat(chat.visit(link.code()).expect(410).body()).contains("<title>");
    assertProblem(chat.withHeader("Accept", "application/json").visit(link.code()), 410, "used-up");
  }

  @Test
  void aLimitIsExactAcrossReplicas() {
    String code = owner.create(Map.of("url", newUrl(), "maxClicks", 25)).code();
    List<URI> replicas = replicas();

    List<Integer> statuses =
        Parallel.map(100, 40, i -> anyone.at(replicas.get(i % 2)).visit(code).status());

    assertThat(statuses).containsOnly(302, 410).filteredOn(status -> status == 302).hasSize(25);
  }

  private static Reply submit(Client client, String code, String form) {
    return client
        .withHeader("Content-Type", "application/x-www-form-urlencoded")
        .send("POST", "/" + code, BodyPublishers.ofString(form));
  }

  private static void assertHides(Reply reply, Link link) {
    assertThat(reply.toString()).doesNotContain(URI.create(link.url()).getHost());
    assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
  }

  @Test
  void aChatsPreviewGetsAPageAndAProgramAProblem() {
    for (Map<String, Object> guard :
        List.<Map<String, Object>>of(
            Map.of("private", true), Map.of("password", "open sesame"), Map.of("maxClicks", 1))) {
      var fields = new HashMap<>(guard);
      fields.put("url", newUrl());
      Link link = owner.create(fields);
      Client chat = anyone.withUserAgent("Slackbot-LinkExpanding 1.0").withHeader("Accept", "*/*");

      assertThat(chat.visit(link.code()).body())
          .contains("<title>")
          .doesNotContain(link.url(), "Error 401");
      assertThat(
              chat.withHeader("Accept", "application/json")
                  .visit(link.code())
                  .header("Content-Type"))
          .contains("json");
      if (!guard.containsKey("maxClicks")) {
        assertThat(chat.withUserAgent("SomeApp/1.0").visit(link.code()).header("Content-Type"))
            .contains("json");
      }
    }
  }
}
