package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DomainsTest extends Journey {
  @Test
  void theSameAliasOnTwoDomainsIsTwoLinks() {
    String host = newHost();
    put(host, Map.of()).expect(200);
    String alias = "d" + UUID.randomUUID();
    Link second = owner.create(Map.of("url", newUrl(), "alias", alias, "domain", host));
    Link first = owner.create(Map.of("url", newUrl(), "alias", alias));
    String secondPath = "/api/links/" + alias + "?domain=" + host;

    assertThat(on(host.toUpperCase(Locale.ROOT) + ".:8080").visit(alias).location())
        .isEqualTo(second.url());
    assertThat(on("unknown.example").head("/" + alias).location()).isEqualTo(first.url());
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> owner.get(secondPath).text("/clicks").equals("1"));
    assertThat(owner.link(alias).allClicks()).isZero();
    assertThat(owner.get("/api/domains").json().findValuesAsText("host")).contains(host);
    on(host).get("/").expect(404);
    on(host).visit(owner.create(newUrl()).code()).expect(404);

    assertProblem(admin().delete("/api/admin/domains/" + host), 409, "conflict");
    owner.delete(secondPath).expect(204);
    admin().delete("/api/admin/domains/" + host).expect(204);
    assertInvalid(owner.tryCreate(Map.of("url", newUrl(), "domain", host)), "domain");
  }

  @Test
  void visitorsWhoNameNoLinkGoWhereTheDomainSays() {
    String host = newHost();
    String root = newUrl();
    String missing = newUrl();
    put(host, Map.of("rootRedirect", root, "notFoundRedirect", missing)).expect(200);

    for (URI replica : replicas()) {
      assertThat(on(host).at(replica).get("/").location()).isEqualTo(root);
    }
    Reply lost = on(host).visit("nothing");
    assertThat(lost.location()).isEqualTo(missing);
    assertThat(lost.header("Cache-Control")).isEqualTo("no-store");
    assertProblem(on(host).get("/api/tinyurl/nothing"), 404, "not-found");
  }

  @Test
  void badNamesAndLoopsAreRefused() {
    String host = newHost();
    assertInvalid(put("_", Map.of()), "host");
    assertInvalid(put("go.example:80800", Map.of()), "host");
    assertInvalid(
        put(host, Map.of("notFoundRedirect", "https://" + host + "/x")), "notFoundRedirect");
    assertInvalid(put(host, Map.of("rootRedirect", "javascript:1")), "rootRedirect");
  }

  private Reply put(String host, Map<String, String> redirects) {
    return admin().put("/api/admin/domains/" + host, redirects);
  }

  private Client on(String host) {
    return anyone.withHeader("Host", host);
  }

  private static String newHost() {
    return "d" + UUID.randomUUID() + ".example";
  }
}
