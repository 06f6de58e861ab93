package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.SharedStack;
import io.tinyhop.stacks.Stacks;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MovingTheBaseUrlTest extends Journey {
  private static final String SERVICE = "link-service";

  @Test
  void everyLinkKeepsItsAddressWhenTheBaseUrlMovesToAnAddedDomain() {
    String host = "go-" + UUID.randomUUID() + ".example";
    String alias = "both-" + UUID.randomUUID();
    Client admin = admin();
    admin.put("/api/admin/domains/" + host, Map.of()).expect(200);
    Link old = owner.create(Map.of("url", newUrl(), "alias", alias));
    Link added = stranger.create(Map.of("url", newUrl(), "alias", alias, "domain", host));
    Stack moved = withBaseUrl("http://" + host + ":" + stack.address().getPort());

    stack.stop(SERVICE);
    try {
      // As release 1 leaves it, which kept no record of the base URL.
      forgetTheBaseUrl();
      assertThatThrownBy(() -> moved.start(SERVICE))
          .hasMessageContaining("Start once with the former TINYHOP_BASE_URL");
      stack.start(SERVICE);
      stack.stop(SERVICE);
      moved.start(SERVICE);
      awaitTheApi();

      Link fresh = owner.create(newUrl());
      assertThat(URI.create(fresh.shortUrl()).getHost()).isEqualTo(host);
      assertThat(stranger.link(alias).shortUrl()).isEqualTo(added.shortUrl());
      String formerly = "/api/links/" + alias + "?domain=localhost";
      assertThat(owner.patch(formerly, Map.of("title", "Still mine")).expect(200).text("/shortUrl"))
          .isEqualTo(old.shortUrl());
      for (Link link : List.of(old, added, fresh)) {
        URI printed = URI.create(link.shortUrl());
        assertThat(
                anyone.withHeader("Host", printed.getAuthority()).get(printed.getPath()).location())
            .isEqualTo(link.url());
      }

      JsonNode domains = owner.get("/api/domains").json();
      assertThat(domains.findValuesAsText("host"))
          .startsWith(host)
          .contains("localhost")
          .doesNotHaveDuplicates();
      assertThat(domains.findValuesAsText("default")).containsOnlyOnce("true").startsWith("true");
      assertInvalid(owner.tryCreate(Map.of("url", old.shortUrl())), "url");
      assertThat(
              admin
                  .put("/api/admin/links/" + alias + "/block?domain=localhost", Map.of())
                  .text("/id"))
          .isEqualTo(old.id());
    } finally {
      moved.stop(SERVICE);
      stack.start(SERVICE);
      awaitTheApi();
    }
    assertThat(owner.link(alias).shortUrl()).isEqualTo(old.shortUrl());
  }

  @Test
  void aBaseUrlWithAPathIsRefusedAtTheStart() {
    Stack moved = withBaseUrl(stack.address() + "/short");
    stack.stop(SERVICE);
    try {
      assertThatThrownBy(() -> moved.start(SERVICE))
          .hasMessageContaining("TINYHOP_BASE_URL must be");
    } finally {
      moved.stop(SERVICE);
      stack.start(SERVICE);
      awaitTheApi();
    }
  }

  private Stack withBaseUrl(String url) {
    var settings = new HashMap<>(stack.serviceSettings());
    settings.put("TINYHOP_PORT", String.valueOf(stack.address().getPort()));
    settings.put("TINYHOP_BASE_URL", url);
    return Stacks.in(SharedStack.HOME, settings);
  }

  private void forgetTheBaseUrl() {
    try (MongoClient mongo =
        MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      mongo
          .getDatabase("tinyhop")
          .getCollection("domains_v3")
          .updateOne(Filters.eq("_"), Updates.unset("baseUrl"));
    }
  }

  private void awaitTheApi() {
    await().atMost(Duration.ofSeconds(30)).until(() -> anyone.get("/api/health").status() == 200);
  }
}
