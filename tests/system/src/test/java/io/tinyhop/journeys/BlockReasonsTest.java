package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A block has no way round, and ends when no reason for it is left. */
class BlockReasonsTest extends Journey {
  private static final String HOSTS = "/api/admin/blocked-hosts/";

  private static String newHost() {
    return "h" + UUID.randomUUID() + ".example";
  }

  private static String blockOf(Link link) {
    return "/api/admin/links/" + link.code() + "/block";
  }

  private void assertReasons(Link link, boolean byHand, String... hosts) {
    boolean isBlocked = byHand || hosts.length > 0;
    await()
        .untilAsserted(
            () ->
                assertThat(anyone.head("/" + link.code()).status())
                    .isEqualTo(isBlocked ? 410 : 302));
    JsonNode reasons = owner.get("/api/links/" + link.code()).json().path("blockedBy");
    assertThat(reasons.path("admin").asBoolean()).isEqualTo(byHand);
    assertThat(reasons.path("hosts")).map(JsonNode::asText).containsExactlyInAnyOrder(hosts);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/login", ".", "~_", "/a/b"})
  void noAliasTakesTheVisitsOfABlockedLink(String ending) {
    Link link =
        owner.create(
            Map.of("url", newUrl(), "alias", "g" + UUID.randomUUID(), "forwardPath", true));
    String alias = link.code() + ending;
    admin().put(blockOf(link), Map.of()).expect(200);

    assertProblem(owner.tryCreate(Map.of("url", newUrl(), "alias", alias)), 409, "alias-taken");
    assertProblem(
        owner.patch("/api/links/" + owner.create(newUrl()).code(), Map.of("alias", alias)),
        409,
        "alias-taken");
    assertThat(
            new Imports(owner).run("url,alias\n" + newUrl() + "," + alias).get("rejected").asInt())
        .isOne();
    assertThat(
            admin()
                .get("/api/admin/links?code=" + link.shortUrl() + ending)
                .json()
                .findValuesAsText("id"))
        .containsExactly(link.id());
    owner.deleteLink(link.code());
    assertProblem(owner.tryCreate(Map.of("url", newUrl(), "alias", alias)), 409, "alias-taken");
    assertThat(anyone.visit(alias).status()).isEqualTo(410);
  }

  @Test
  void anOlderLinkUnderItCannotBeginToTakeItsPaths() {
    String code = "g" + UUID.randomUUID();
    owner.create(Map.of("url", newUrl(), "alias", code + "/x"));
    admin()
        .put(
            blockOf(owner.create(Map.of("url", newUrl(), "alias", code, "forwardPath", true))),
            Map.of())
        .expect(200);

    assertProblem(
        owner.patch("/api/links/" + code + "%2Fx", Map.of("forwardPath", true)),
        409,
        "alias-taken");
  }

  @Test
  void aLinkOpensWhenItsLastReasonIsLifted() {
    Client admin = admin();
    String host = newHost();
    String under = "sub." + host;
    Link plain = owner.create("https://" + host);
    Link deep = owner.create("https://" + under);
    Link byHand = owner.create("https://" + host + "/by-hand");
    admin.put(HOSTS + host, Map.of()).expect(200);
    admin.put(HOSTS + under, Map.of()).expect(200);
    admin.put(blockOf(byHand), Map.of()).expect(200);

    admin.delete(blockOf(plain)).expect(204);
    assertThat(owner.link(plain.code()).status()).isEqualTo("blocked");
    assertReasons(plain, false, host);
    assertReasons(deep, false, host, under);
    assertReasons(byHand, true, host);

    admin.delete(HOSTS + host).expect(204);
    assertReasons(plain, false);
    assertReasons(deep, false, under);
    assertReasons(byHand, true);
    assertProblem(admin.delete(HOSTS + host), 404, "not-found");
    assertThat(admin.get("/api/admin/blocked-hosts?limit=1000").json().findValuesAsText("host"))
        .contains(under)
        .doesNotContain(host);
  }

  @Test
  void itsOwnerMendsALinkThatOnlyAHostBlocks() {
    String host = newHost();
    Link link =
        owner.create(Map.of("url", "https://" + host, "fallbackUrl", "https://www." + host));
    String path = "/api/links/" + link.code();
    admin().put(HOSTS + host, Map.of()).expect(200);

    assertInvalid(owner.patch(path, Map.of("title", "Still bad")), "url");
    assertInvalid(owner.patch(path, Map.of("url", newUrl())), "fallbackUrl");
    assertThat(
            owner
                .patch(path, Map.of("url", newUrl(), "fallbackUrl", newUrl()))
                .expect(200)
                .text("/status"))
        .isEqualTo("active");
    assertReasons(link, false);
  }
}
