package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CreatingLinksTest extends Journey {
  @Test
  void aNewLinkIsDescribedAndRedirects() {
    String url = newUrl();
    Link link = Link.from(owner.tryCreate(Map.of("url", url)).expect(201).json());

    assertThat(link.code()).matches("[0-9A-Za-z]{9}");
    assertThat(link.shortUrl()).isEqualTo(stack.address() + "/" + link.code());
    assertThat(link.url()).isEqualTo(url);
    assertThat(link.isPrivate()).isFalse();
    assertThat(link.allClicks()).isZero();
    assertThat(link.createdAt()).isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
    assertThat(owner.link(link.code())).isEqualTo(link);
    assertThat(anyone.visit(link.code()).location()).isEqualTo(url);
  }

  @Test
  void theSameRequestAgainGivesTheSameLink() {
    String url = newUrl();
    Link first = owner.create(url);
    Link second = Link.from(owner.tryCreate(Map.of("url", url)).expect(200).json());

    assertThat(second.id()).isEqualTo(first.id());
    assertThat(second.code()).isEqualTo(first.code());
    assertThat(second.expiresAt()).isAfterOrEqualTo(first.expiresAt());
  }

  @Test
  void anotherOwnerPrivacyOrAnExpiryMakesAnotherLink() {
    String url = newUrl();
    var expiring = Map.of("url", url, "expiresAt", Instant.now().plusSeconds(3600).toString());
    assertThat(
            List.of(
                owner.create(url),
                stranger.create(url),
                owner.create(Map.of("url", url, "private", true)),
                owner.create(expiring),
                owner.create(expiring)))
        .extracting(Link::code)
        .doesNotHaveDuplicates();
  }

  @Test
  void aHundredConcurrentCreatesOfOneUrlGiveOneLink() {
    Client fresh = anyone.newAccount().client();
    var request = Map.of("url", newUrl());
    List<Reply> replies = Parallel.map(100, 100, i -> fresh.tryCreate(request).expect(200, 201));

    List<Link> listed = fresh.links();
    assertThat(listed).hasSize(1);
    assertThat(replies).extracting(reply -> reply.text("/id")).containsOnly(listed.getFirst().id());
    assertThat(replies).filteredOn(reply -> reply.status() == 201).hasSize(1);
  }

  @Test
  void fiftyConcurrentCreatesGiveFiftyWorkingCodes() {
    String url = newUrl();
    List<String> codes = Parallel.map(50, 50, i -> owner.create(url + i).code());

    assertThat(codes).doesNotHaveDuplicates();
    for (int i = 0; i < codes.size(); i++) {
      assertThat(anyone.visit(codes.get(i)).location()).isEqualTo(url + i);
    }
  }

  @Test
  void aMistypedFieldIsNamedAndMakesNoLink() {
    String url = newUrl();
    assertInvalid(owner.tryCreate(Map.of("url", url, "privat", true)), "privat");
    assertThat(owner.links()).extracting(Link::url).doesNotContain(url);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          url       | {}
          url       | {"url": null}
          url       | {"url": ["https://example.com"]}
          private   | {"url": "https://example.com", "private": "maybe"}
          expiresAt | {"url": "https://example.com", "expiresAt": "soon"}
          expiresAt | {"url": "https://example.com", "expiresAt": "2030-01-01T00:00:00"}
          """)
  void aBadFieldIsNamed(String field, String json) {
    assertInvalid(owner.postJson("/api/links", json), field);
  }

  @Test
  void truncatedJsonIsABadRequest() {
    assertProblem(owner.postJson("/api/links", "{\"url\": \"https://exa"), 400, "bad-request");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[]", "42", "url=https://example.com"})
  void aBodyThatIsNoObjectIsAProblem(String body) {
    Reply reply = owner.postJson("/api/links", body);
    assertThat(reply.status()).as("%s", reply).isIn(400, 422);
    assertThat(reply.text("/detail")).isNotBlank();
  }
}
