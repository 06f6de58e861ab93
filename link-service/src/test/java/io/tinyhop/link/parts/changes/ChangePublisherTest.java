package io.tinyhop.link.parts.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.links.cache.CachedLink;
import io.tinyhop.links.cache.LinkCache;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
class ChangePublisherTest {
  @Inject Links links;
  @Inject LinkCache cache;

  private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);

  private Link newLink() {
    LinkTerms terms =
        LinkTerms.of("https://example.com/é", now.plusSeconds(600))
            .withAsciiUrl("https://example.com/%C3%A9")
            .withIsPrivate(true)
            .withViewers(List.of(new ObjectId()))
            .withPasswordHash("hash")
            .withMaxClicks(3L)
            .withRedirectStatus(307)
            .withForwardQuery(false);
    return Link.create(
        LinkKeys.of(UUID.randomUUID().toString()),
        new ObjectId(),
        terms,
        LinkLabels.NONE,
        false,
        now);
  }

  @Test
  void theSweepPublishesWhatWasOnlyStoredAndClearsOnlyOldMarks() {
    Link recent = newLink().asDeleted(now);
    Link old = newLink().asDeleted(now.minusSeconds(61));
    links.persist(recent);
    links.persist(old);

    await()
        .untilAsserted(
            () ->
                assertThat(cache.get(List.of(recent.key())).getFirst())
                    .contains(CachedLink.of(recent)));
    await().untilAsserted(() -> assertThat(links.findById(old.key()).unpublishedSince()).isNull());

    assertThat(cache.get(List.of(old.key())).getFirst()).contains(CachedLink.of(old));
    assertThat(links.findById(recent.key()).unpublishedSince()).isEqualTo(now);
  }

  @Test
  void redisKeepsTheNewestStateWhateverOrderTheyArriveIn() {
    Random order = new Random(1);
    for (int round = 0; round < 30; round++) {
      List<Link> states = new ArrayList<>(List.of(newLink()));
      for (int change = 0; change < 12; change++) {
        Link last = states.getLast();
        states.add(
            order.nextInt(10) == 0
                ? Link.create(last.key(), last.owner(), last.terms(), last.labels(), false, now)
                    .takingCodeOf(last, now)
                : last.renewed(now.plusSeconds(change), now));
      }
      Link newest = states.getLast();
      Collections.shuffle(states, order);

      states.forEach(state -> cache.storeIfNewer(List.of(state)));

      assertThat(cache.get(List.of(newest.key())).getFirst()).contains(CachedLink.of(newest));
    }
  }
}
