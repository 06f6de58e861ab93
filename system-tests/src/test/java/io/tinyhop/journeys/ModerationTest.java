package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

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
}
