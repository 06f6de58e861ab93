package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tinyhop.client.Link;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpiryTest extends Journey {
  @Test
  void aLinkLivesFiveYearsByDefault() {
    Link link = owner.create(newUrl());
    assertThat(link.expiresAt())
        .isCloseTo(
            link.createdAt().atOffset(ZoneOffset.UTC).plusYears(5).toInstant(),
            within(1, ChronoUnit.SECONDS));
  }

  @Test
  void itAnswers410FromTheMomentItExpiresWhateverIsCached() throws InterruptedException {
    Instant expiry = Instant.now().plusSeconds(3).truncatedTo(ChronoUnit.MILLIS);
    Link link = owner.create(Map.of("url", newUrl(), "expiresAt", expiry.toString()));
    for (URI replica : replicas()) {
      assertThat(anyone.at(replica).visit(link.code()).location()).isEqualTo(link.url());
    }

    Thread.sleep(Duration.between(Instant.now(), expiry).plusMillis(2));

    for (URI replica : replicas()) {
      assertProblem(anyone.at(replica).visit(link.code()), 410, "expired");
    }
    assertProblem(anyone.get("/api/tinyurl/" + link.code()), 410, "expired");
    assertThat(inBrowser(anyone).visit(link.code()).expect(410).body())
        .containsIgnoringCase("expired");
    assertThat(owner.link(link.code()).status()).isEqualTo("expired");
  }

  @Test
  void anyOffsetIsReadAndUtcIsAnswered() {
    Instant expiry = Instant.now().plus(Duration.ofDays(2)).truncatedTo(ChronoUnit.SECONDS);
    String inNepal =
        DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(expiry.atOffset(ZoneOffset.of("+05:45")));

    String answered =
        owner.tryCreate(Map.of("url", newUrl(), "expiresAt", inNepal)).text("/expiresAt");

    assertThat(answered).endsWith("Z");
    assertThat(Instant.parse(answered)).isEqualTo(expiry);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 5 * 366 + 1})
  void anExpiryInThePastOrPastTheLifetimeIsRefused(int daysAhead) {
    String expiry = Instant.now().plus(Duration.ofDays(daysAhead)).toString();
    assertInvalid(owner.tryCreate(Map.of("url", newUrl(), "expiresAt", expiry)), "expiresAt");
  }
}
