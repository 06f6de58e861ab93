package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModerationTest extends Journey {
  private static List<String> found(Client admin, String query) {
    return admin.items("/api/admin/links?limit=1&" + query, item -> Link.from(item).code());
  }

  private void awaitVisit(Link link, int status) {
    await().until(() -> anyone.visit(link.code()).status() == status);
  }

  @Test
  void anAdminFindsAnyonesLinks() {
    Client admin = admin();
    Account account = anyone.newAccount();
    String first = account.client().create("https://www.findable.example/quokka").code();
    String second = stranger.create("https://findable.example/wombat").code();
    stranger.create("https://unfindable.example/");

    assertThat(found(admin, "host=Findable.example")).containsExactly(second, first);
    assertThat(found(admin, "q=quokk")).containsExactly(first);
    assertThat(found(admin, "owner=" + account.username())).containsExactly(first);
    assertThat(admin.get("/api/admin/links?code=" + first).text("/items/0/owner"))
        .isEqualTo(account.username());
    assertProblem(owner.get("/api/admin/links"), 403, "forbidden");
  }

  @Test
  void aBlockHoldsUntilAnAdminLiftsIt() {
    Client admin = admin();
    Link link = owner.create(newUrl());
    String block = "/api/admin/links/" + link.code() + "/block";

    assertThat(admin.put(block, Map.of()).text("/status")).isEqualTo("blocked");
    awaitVisit(link, 410);
    assertProblem(owner.delete(block), 403, "forbidden");
    assertProblem(
        owner.patch("/api/links/" + link.code(), Map.of("url", newUrl())), 403, "forbidden");

    admin.delete(block).expect(204);
    awaitVisit(link, 302);
  }

  @Test
  void deletingABlockedLinkDoesNotBringItBack() {
    Link link = owner.create(newUrl());
    admin().put("/api/admin/links/" + link.code() + "/block", Map.of()).expect(200);

    owner.deleteLink(link.code());

    assertProblem(owner.tryCreate(Map.of("url", link.url())), 403, "forbidden");
    assertProblem(owner.tryCreate(Map.of("url", newUrl(), "alias", link.code())), 403, "forbidden");
    awaitVisit(link, 410);
  }

  @Test
  void aBlockedHostLosesItsLinksAndGetsNoNewOnesHoweverItIsSpelled() {
    Client admin = admin();
    Link existing = owner.create("https://deep.sub.bad.example/x");
    Link neighbour = owner.create("https://notbad.example/bad.example");

    admin.put("/api/admin/blocked-hosts/BAD.example", Map.of()).expect(200);

    awaitVisit(existing, 410);
    anyone.visit(neighbour.code()).expect(302);
    for (String url :
        List.of("bad.example", "http://me@www.BAD.example.:81/", "https://b%61d。example")) {
      assertInvalid(owner.tryCreate(Map.of("url", url)), "url");
      assertInvalid(owner.patch("/api/links/" + neighbour.code(), Map.of("url", url)), "url");
    }
    assertThat(admin.get("/api/admin/blocked-hosts").json().findValuesAsText("host"))
        .contains("bad.example");

    admin.delete("/api/admin/blocked-hosts/bad.example").expect(204);
    owner.create("https://bad.example/again");
  }

  @ParameterizedTest
  @ValueSource(strings = {"com", "COM.", "xyz", "co.uk", "рф"})
  void aPublicSuffixCannotBeBlocked(String suffix) {
    Reply reply =
        admin().put("/api/admin/blocked-hosts/" + URLEncoder.encode(suffix, UTF_8), Map.of());
    assertThat(assertInvalid(reply, "host")).contains("public suffix");
  }

  @ParameterizedTest
  @ValueSource(strings = {"wiki", "intranet", "museum", "github.io"})
  void aWholeHostCanBeBlockedWhateverItsName(String host) {
    Link link = owner.create("http://" + host + "/" + UUID.randomUUID());
    Client admin = admin();
    try {
      admin.put("/api/admin/blocked-hosts/" + host, Map.of()).expect(200);
      assertThat(owner.link(link.code()).status()).isEqualTo("blocked");
    } finally {
      admin.delete("/api/admin/blocked-hosts/" + host);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1969-07-20T20:17:00Z", "0000-01-01T00:00:00+02:00"})
  void aLinkOfAnyDateIsListedFoundAndBlocked(String date) {
    Client user = anyone.newAccount().client();
    String host = UUID.randomUUID() + ".example";
    new Imports(user).run("url,created\nhttps://" + host + "/moon," + date);

    assertThat(user.links()).hasSize(1);
    assertThat(user.get("/api/links?q=moon&status=active").json().get("items")).hasSize(1);
    assertThat(admin().get("/api/admin/links?host=" + host).json().get("items")).hasSize(1);
    admin().put("/api/admin/blocked-hosts/" + host, Map.of()).expect(200);
    assertThat(user.links().getFirst().status()).isEqualTo("blocked");
  }
}
