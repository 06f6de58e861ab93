package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A proxy with one socket for both protocols writes an IPv4 address as IPv6. */
class OneVisitorTest extends Journey {
  private static final String TAKEN = "https://example.com/taken";

  /** Past the gateway, which trusts no proxy here. */
  private Stream<Client> spellingsOf(int last) {
    return Stream.of("192.0.2.%d", "::ffff:192.0.2.%d", "::FFFF:c000:2%02x")
        .map(
            form ->
                anyone
                    .at(replicas().getFirst())
                    .withUserAgent(CHROME)
                    .withHeader("X-Real-IP", form.formatted(last)));
  }

  @Test
  void everySpellingIsOneVisitor() {
    Link link = owner.create(newUrl());
    spellingsOf(7).forEach(visitor -> visitor.visit(link.code()).expect(302));
    counted(owner, link, 3);
    assertThat(owner.get("/api/links/" + link.code() + "/stats").text("/visitors")).isEqualTo("1");
  }

  @Test
  void everySpellingGetsTheSameSideOfASplit() {
    Link link =
        owner.create(
            Map.of(
                "url",
                newUrl(),
                "split",
                List.of(Map.of("url", TAKEN, "weight", 1), Map.of("url", newUrl(), "weight", 1))));
    for (int last = 1; last <= 20; last++) {
      assertThat(spellingsOf(last).map(visitor -> visitor.visit(link.code()).location()).distinct())
          .hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"192.0.2.0/28", "::ffff:192.0.2.0/124"})
  void everySpellingMeetsTheSameRule(String network) {
    Link link =
        owner.create(
            Map.of(
                "url",
                newUrl(),
                "rules",
                List.of(Map.of("url", TAKEN, "when", Map.of("networks", List.of(network))))));
    assertThat(spellingsOf(15).map(visitor -> visitor.visit(link.code()).location()))
        .containsOnly(TAKEN);
    assertThat(spellingsOf(16).map(visitor -> visitor.visit(link.code()).location()))
        .containsOnly(link.url());
  }

  @Test
  void everySpellingMeetsTheSameThrottle() {
    admin()
        .put("/api/admin/throttles/link-password?suffix=::ffff:192.0.2.99", Map.of("rps", 0))
        .expect(200);
    Link link = owner.create(Map.of("url", newUrl(), "password", "open sesame"));
    assertThat(
            spellingsOf(99)
                .map(
                    visitor ->
                        visitor.withHeader("Link-Password", "guess").visit(link.code()).status()))
        .containsOnly(429);
  }
}
