package io.tinyhop.link.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.domains.CodeAlphabet;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Role;
import io.tinyhop.link.parts.addresses.Codes;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
class LinkCreatorTest {
  private static final String URL = "https://example.com/wanted";
  private static final LinkRequest PLAIN = new LinkRequest().set(LinkFields.URL, URL);

  @Inject LinkCreator creator;
  @Inject Links links;

  private final ObjectId owner = new ObjectId();
  private final Actor actor =
      Actor.of(new Caller(owner, "ada", Role.USER, Caller.Credential.TOKEN, Instant.MAX));
  private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);

  private Link occupy(int attempt, ObjectId holder, String url, Instant expiresAt) {
    String code =
        new Codes(9, CodeAlphabet.BASE62).candidate(owner, LinkTerms.of(URL, now), 0, attempt);
    Link link =
        Link.create(
            LinkKeys.of(code), holder, LinkTerms.of(url, expiresAt), LinkLabels.NONE, true, now);
    links.persist(link);
    return link;
  }

  @Test
  void aCollisionGivesTwoLinksEachRight() {
    Link first = occupy(0, owner, "https://example.com/other", now.plusSeconds(600));

    Link second = creator.create(actor, PLAIN).link();

    assertThat(second.code()).isNotEqualTo(first.code());
    assertThat(links.findById(first.key())).isEqualTo(first);
    assertThat(links.findById(second.key()).terms().url()).isEqualTo(URL);
    assertThat(creator.create(actor, PLAIN).link().id()).isEqualTo(second.id());
  }

  @Test
  void whenEveryCandidateIsTakenTheCodeIsRandom() {
    List<String> taken =
        IntStream.range(0, Codes.CANDIDATES)
            .mapToObj(n -> occupy(n, new ObjectId(), URL, now.plusSeconds(600)).code())
            .toList();

    Link link = creator.create(actor, PLAIN).link();

    assertThat(link.code()).isNotIn(taken);
    assertThat(links.findById(link.key()).owner()).isEqualTo(owner);
  }

  @Test
  void anEndedCodeGoesToNoOtherOwner() {
    Link ended = occupy(0, new ObjectId(), URL, now.minusSeconds(600));
    assertThat(links.change(ended, ended.asDeleted(now))).isTrue();

    assertThat(creator.create(actor, PLAIN).link().code()).isNotEqualTo(ended.code());
  }

  @Test
  void aRepeatedRequestRenewsAnExpiredLinkAndMarksTheChange() {
    Link expired = occupy(0, owner, URL, now.minusSeconds(600));

    assertThat(creator.create(actor, PLAIN).isNew()).isFalse();

    Link stored = links.findById(expired.key());
    assertThat(stored.id()).isEqualTo(expired.id());
    assertThat(stored.terms().expiresAt()).isAfter(now.plus(Duration.ofDays(5 * 365)));
    assertThat(stored.version()).isEqualTo(2);
    assertThat(stored.unpublishedSince()).isNotNull();
  }

  @Test
  void shortCodesGrowWhenTheyRunShortAndARepeatStillFindsItsLink() {
    var codes = new Codes(4, CodeAlphabet.BASE62);
    List<Link> crowd =
        IntStream.range(0, Codes.CANDIDATES)
            .mapToObj(
                n ->
                    Link.create(
                            LinkKeys.of(codes.candidate(owner, LinkTerms.of(URL, now), 0, n)),
                            owner,
                            LinkTerms.of("https://example.com/other", now.plusSeconds(600)),
                            LinkLabels.NONE,
                            true,
                            now)
                        .withDeleted(n == 0))
            .toList();
    links.persist(crowd);
    LinkRequest request = new LinkRequest().set(LinkFields.URL, URL).withCodeLength(4L);

    Link made = creator.create(actor, request).link();
    assertThat(made.code()).hasSize(5);

    links.deleteById(crowd.getLast().key());
    assertThat(creator.create(actor, request).link().id())
        .as("after a purge has freed a shorter code")
        .isEqualTo(made.id());
  }
}
