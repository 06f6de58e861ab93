package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DomainOptionsTest extends Journey {
  private String newDomain() {
    String host = "d" + UUID.randomUUID() + ".example";
    set(host, Map.of()).expect(200);
    return host;
  }

  private Reply set(String host, Map<String, ?> fields) {
    return admin().put("/api/admin/domains/" + host, fields);
  }

  private Link create(Client caller, String host, String alias) {
    return caller.create(Map.of("url", newUrl(), "domain", host, "alias", alias));
  }

  private Reply visit(String host, String path) {
    return anyone.withHeader("Host", host).visit(path);
  }

  private Reply upload(String host, String name, String content) {
    return admin()
        .send(
            "PUT",
            "/api/admin/domains/" + host + "/files/" + name,
            BodyPublishers.ofString(content));
  }

  @Test
  void ignoringCaseNamesCollisionsAndWaitsUntilTheyAreSettled() {
    String host = newDomain();
    Link kept = create(owner, host, "Menu");
    create(stranger, host, "menu");
    Link other = create(owner, host, "DOCS/Hr");

    Reply refused = set(host, Map.of("ignoreCase", true, "rootRedirect", newUrl()));
    assertProblem(refused, 409, "conflict");
    assertThat(refused.text("/detail")).contains("Menu and menu").doesNotContain("DOCS");
    visit(host, "docs/hr").expect(404);
    visit(host, "").expect(404);

    stranger.delete("/api/links/menu?domain=" + host).expect(204);
    set(host, Map.of("ignoreCase", true)).expect(200);
    List.of("Menu", "menu", "MENU")
        .forEach(code -> assertThat(visit(host, code).location()).isEqualTo(kept.url()));
    assertThat(visit(host, "docs/HR").location()).isEqualTo(other.url());
    assertProblem(
        stranger.tryCreate(Map.of("url", newUrl(), "domain", host, "alias", "Docs/hR")),
        409,
        "alias-taken");
    Link later = create(owner, host, "SpringSale");
    assertThat(later.shortUrl()).endsWith("/SpringSale");
    assertThat(set(host, Map.of()).text("/ignoreCase")).isEqualTo("true");

    set(host, Map.of("ignoreCase", false)).expect(200);
    assertThat(visit(host, "SpringSale").location()).isEqualTo(later.url());
    visit(host, "SPRINGSALE").expect(404);
  }

  @Test
  void aDomainHasItsOwnSchemeAndPort() {
    String host = newDomain();
    set(host + ":8443", Map.of()).expect(200);
    assertThat(create(owner, host + ":8443", "a").shortUrl())
        .isEqualTo("http://" + host + ":8443/a");
    set(host, Map.of("baseUrl", "https://" + host + "/")).expect(200);
    assertThat(create(owner, host, "b").shortUrl()).isEqualTo("https://" + host + "/b");
    assertInvalid(set(host, Map.of("baseUrl", "https://other.example")), "baseUrl");
    assertInvalid(set(host, Map.of("baseUrl", "https://" + host + "/folder")), "baseUrl");
  }

  @Test
  void aDomainServesItsOwnFilesAndNoneCanRunAScript() {
    String host = newDomain();
    String script = "<script>alert(1)</script>";
    upload(host, "robots.txt", script).expect(204);
    upload(host, "assetlinks.json", "[]").expect(204);
    upload(host, "apple-app-site-association", "{}").expect(204);

    Reply robots = visit(host, "robots.txt").expect(200);
    assertThat(robots.body()).isEqualTo(script);
    assertThat(robots.header("Content-Type")).startsWith("text/plain");
    assertThat(robots.header("X-Content-Type-Options")).isEqualTo("nosniff");
    assertThat(visit(host, ".well-known/assetlinks.json").expect(200).body()).isEqualTo("[]");
    assertThat(visit(host, ".well-known/apple-app-site-association").header("Content-Type"))
        .isEqualTo("application/json");
    visit(newDomain(), "robots.txt").expect(404);
    List.of("favicon.ico", "logo", "assetlinks.json", "apple-app-site-association")
        .forEach(name -> assertInvalid(upload(host, name, "<svg>" + script + "</svg>"), name));
    assertInvalid(upload(host, "robots.txt", "x".repeat(300_000)), "robots.txt");
    assertInvalid(upload(host, "index.html", script), "name");

    Link named = create(owner, host, "apple-app-site-association");
    assertThat(visit(host, named.code()).location()).isEqualTo(named.url());
    admin().delete("/api/admin/domains/" + host + "/files/robots.txt").expect(204);
    await().atMost(Duration.ofSeconds(15)).until(() -> visit(host, "robots.txt").status() == 404);
  }
}
