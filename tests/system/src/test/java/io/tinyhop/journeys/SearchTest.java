package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SearchTest extends Journey {
  private static List<String> found(Client caller, String name, String value) {
    return caller.items(
        "/api/links?limit=2&" + name + "=" + URLEncoder.encode(value, UTF_8),
        item -> Link.from(item).code());
  }

  @Test
  void aLinkIsFoundByTheStartOfAnyWordInItsCodeDestinationOrTitle() {
    String url = "https://docs.example.com/caf%C3%A9/annual-report?year=2031";
    Link link = owner.create(Map.of("url", url, "title", "Große Straße 東京都庁"));
    owner.create("https://example.com/annual");
    stranger.create(url);

    for (String typed :
        List.of(
            link.code(),
            link.code().substring(0, 7),
            url,
            "REPO",
            "cafe",
            "CAFÉ",
            "rep annual",
            "strasse",
            "都庁")) {
      assertThat(found(owner, "q", typed)).as(typed).containsExactly(link.code());
    }
    for (String typed : List.of("eport", "report absent", ".*", "{\"$ne\":null}", "\0", "%")) {
      assertThat(found(owner, "q", typed)).as(typed).isEmpty();
    }
  }

  @Test
  void searchFollowsEditsAndDeletes() {
    String code =
        owner
            .create(Map.of("url", newUrl(), "title", "Walrus", "tags", List.of("Sea life")))
            .code();
    assertThat(found(owner, "tag", "sea LIFE")).containsExactly(code);
    assertThat(found(owner, "tag", "sea")).isEmpty();

    owner.patch("/api/links/" + code, Map.of("title", "Narwhal")).expect(200);
    assertThat(found(owner, "q", "walrus")).isEmpty();
    assertThat(found(owner, "q", "narwhal")).containsExactly(code);

    owner.deleteLink(code);
    assertThat(found(owner, "q", "narwhal")).isEmpty();
  }

  @Test
  void eachLinkIsListedUnderItsOneStatus() {
    Client fresh = anyone.newAccount().client();
    String expired =
        fresh
            .create(Map.of("url", newUrl(), "expiresAt", Instant.now().plusSeconds(2).toString()))
            .code();
    String plain = fresh.create(newUrl()).code();
    String limited = fresh.create(Map.of("url", newUrl(), "maxClicks", 2)).code();
    String usedUp = fresh.create(Map.of("url", newUrl(), "maxClicks", 1)).code();
    String blocked = fresh.create(newUrl()).code();
    inBrowser(anyone).visit(usedUp).expect(302);
    admin().put("/api/admin/links/" + blocked + "/block", Map.of()).expect(200);
    await().until(() -> fresh.link(expired).status().equals("expired"));

    assertThat(found(fresh, "status", "active")).containsExactly(limited, plain);
    assertThat(found(fresh, "status", "expired")).containsExactly(expired);
    assertThat(found(fresh, "status", "used-up")).containsExactly(usedUp);
    assertThat(found(fresh, "status", "blocked")).containsExactly(blocked);
    assertThat(found(fresh, "domain", stack.address().getHost())).hasSize(5);
  }

  /** A search reads the newest 500 links, and then turns to the index. */
  @Test
  void oldLinksChangeSidesWithTheirLastVisitAndTheirLimit() {
    Client fresh = anyone.newAccount().client();
    String renamed = fresh.create(Map.of("url", newUrl(), "maxClicks", 1)).code();
    String lowered = fresh.create(Map.of("url", newUrl(), "maxClicks", 5)).code();
    String alias = "last-" + renamed;
    fresh.patch("/api/links/" + renamed, Map.of("alias", alias)).expect(200);
    var imports = new Imports(fresh);
    String spent = "spent-" + renamed;
    for (String rows :
        List.of(
            "code,url,maxClicks,clicks\n" + spent + "," + newUrl() + ",2,2\n",
            IntStream.range(0, 1200)
                .mapToObj(i -> newUrl() + ",2,1\n")
                .collect(Collectors.joining("", "url,maxClicks,clicks\n", "")))) {
      imports.awaitEnd(imports.start("", BodyPublishers.ofString(rows)));
    }
    assertThat(found(fresh, "status", "used-up")).containsExactly(spent);

    inBrowser(anyone).visit(alias).expect(302);
    inBrowser(anyone).visit(lowered).expect(302);
    fresh.patch("/api/links/" + lowered, Map.of("maxClicks", 1)).expect(200);
    assertThat(found(fresh, "status", "used-up")).containsExactly(spent, lowered, alias);

    fresh.patch("/api/links/" + alias, Map.of("maxClicks", 2)).expect(200);
    assertThat(found(fresh, "status", "used-up")).containsExactly(spent, lowered);
  }

  @Test
  void aBadFilterIsNamed() {
    assertInvalid(owner.get("/api/links?status=gone"), "status");
    assertInvalid(owner.get("/api/links?domain=unknown.example"), "domain");
    assertInvalid(owner.get("/api/links?tag=a%00"), "tag");
    assertInvalid(owner.get("/api/links?q=" + "a".repeat(2001)), "q");
  }

  @Test
  void aLinkIsFoundByItsShortUrlAndItsCodeOnAnyDomain() {
    Client admin = admin();
    String host = "found-" + UUID.randomUUID() + ".example";
    admin.put("/api/admin/domains/" + host, Map.of()).expect(200);
    String alias = "thé-" + UUID.randomUUID();
    Link home = owner.create(Map.of("url", newUrl(), "alias", alias));
    Link second = owner.create(Map.of("url", newUrl(), "alias", alias, "domain", host));

    for (Link link : List.of(home, second)) {
      for (String typed :
          List.of(
              link.shortUrl(),
              " " + link.shortUrl().replace("http://", "") + "/?a=b",
              link.shortUrl().replace("%C3%A9", "é"))) {
        assertThat(idsAt(owner, "/api/links?q=", typed)).as(typed).containsExactly(link.id());
        assertThat(idsAt(admin, "/api/admin/links?q=", typed)).containsExactly(link.id());
        assertThat(idsAt(admin, "/api/admin/links?code=", typed)).containsExactly(link.id());
        assertThat(idsAt(stranger, "/api/links?q=", typed)).isEmpty();
      }
    }
    assertThat(idsAt(admin, "/api/admin/links?code=", alias))
        .containsExactly(second.id(), home.id());
    assertThat(idsAt(admin, "/api/admin/links?domain=" + host + "&code=", alias))
        .containsExactly(second.id());
  }

  @Test
  void aLinkIsFoundByItsTags() {
    Client user = anyone.newAccount().client();
    Link link =
        user.create(
            Map.of("url", "https://example.com/menu", "tags", List.of("Print", "Été 2026", "c++")));
    user.create("https://example.com/other");

    for (String typed : List.of("print", "PRI", "print menu", "été 2026", "Été", "c++")) {
      assertThat(idsAt(user, "/api/links?q=", typed)).as(typed).contains(link.id());
    }
    assertThat(idsAt(user, "/api/links?q=", "print")).hasSize(1);
    assertThat(idsAt(user, "/api/links?q=", "print other")).isEmpty();
    assertThat(idsAt(user, "/api/links?q=", "\0(")).isEmpty();
  }

  private static List<String> idsAt(Client caller, String path, String typed) {
    return caller
        .get(path + URLEncoder.encode(typed, UTF_8))
        .expect(200)
        .json()
        .findValuesAsText("id");
  }
}
