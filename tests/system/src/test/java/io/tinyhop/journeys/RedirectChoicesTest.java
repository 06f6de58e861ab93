package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Link;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RedirectChoicesTest extends Journey {
  @Test
  void aQueryIsForwardedUnlessTheLinkSaysNot() {
    String url = "https://example.com/p?a=1#top";
    Link on = owner.create(url);
    Link off = owner.create(Map.of("url", url, "forwardQuery", false));

    assertThat(anyone.visit(on.code() + "?b=2%0d%0a").location())
        .isEqualTo("https://example.com/p?a=1&b=2%0d%0a#top");
    assertThat(anyone.visit(off.code() + "?utm_source=mail").location()).isEqualTo(url);
  }

  @Test
  void eachAliasLeadsToItsOwnDestinationWhateverFollowsIt() {
    String start = "v" + UUID.randomUUID();
    Map<String, String> urls = new LinkedHashMap<>();
    for (String end :
        List.of("Promo", "promo", "café", "价格", "a_b", "setup.sh", "x~y", "etc", "etc.")) {
      urls.put(start + end, owner.create(Map.of("url", newUrl(), "alias", start + end)).url());
    }

    urls.forEach(
        (alias, url) -> {
          for (String added : List.of("", "/", ")", "%5D", "),")) {
            assertThat(anyone.visit(URLEncoder.encode(alias, UTF_8) + added).location())
                .isEqualTo(url);
          }
        });
    assertThat(anyone.visit(start + "promo.").location()).isEqualTo(urls.get(start + "promo"));
    assertThat(anyone.visit(start + "cafe%CC%81").location()).isEqualTo(urls.get(start + "café"));
    anyone.visit(start + "promo/more").expect(404);
  }

  @Test
  void onlyAPermanentRedirectIsCachedAndNeverPastItsExpiry() {
    assertThat(cachingOf(307, Duration.ofDays(9))).isEqualTo("no-store");
    assertThat(cachingOf(301, Duration.ofDays(9))).isEqualTo("max-age=86400");
    assertThat(Long.parseLong(cachingOf(308, Duration.ofMinutes(10)).replace("max-age=", "")))
        .isBetween(500L, 600L);
  }

  private String cachingOf(int status, Duration life) {
    Link link =
        owner.create(
            Map.of(
                "url",
                newUrl(),
                "redirectStatus",
                status,
                "expiresAt",
                Instant.now().plus(life).toString()));
    return anyone.visit(link.code()).expect(status).header("Cache-Control");
  }
}
