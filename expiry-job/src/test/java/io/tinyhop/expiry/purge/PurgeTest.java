package io.tinyhop.expiry.purge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.links.Replaced;
import io.tinyhop.links.cache.LinkCache;
import io.tinyhop.statistics.Counters;
import io.tinyhop.stores.Leases;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
class PurgeTest {
  @Inject PurgeSchedule schedule;
  @Inject Links links;
  @Inject Counters counters;
  @Inject LinkCache cache;
  @Inject Leases leases;

  private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);

  @BeforeEach
  void startEmpty() {
    links.deleteAll();
    counters.deleteAll();
    leases.deleteAll();
  }

  private Link clickedLink(int endedDaysAgo) {
    LinkTerms terms =
        LinkTerms.of("https://example.com/", now.minus(Duration.ofDays(endedDaysAgo)));
    Link link =
        Link.create(
            LinkKeys.of(UUID.randomUUID().toString()),
            new ObjectId(),
            terms,
            LinkLabels.NONE,
            true,
            now);
    links.persist(link);
    counters.persist(new Counters.Counter(link.id(), 3, 1, null));
    return link;
  }

  private void assertOnlyRemaining(Link... kept) {
    assertThat(links.listAll()).containsExactlyInAnyOrder(kept);
    assertThat(counters.listAll())
        .extracting(Counters.Counter::link)
        .containsExactlyInAnyOrderElementsOf(Stream.of(kept).map(Link::id).toList());
  }

  @Test
  void linksAndCountsGoThirtyDaysAfterTheEnd() throws Exception {
    Link live = clickedLink(-1);
    Link justEnded = clickedLink(29);
    Link due = clickedLink(31);
    clickedLink(32);
    clickedLink(400);
    cache.publish(List.of(due));

    schedule.run();

    assertOnlyRemaining(live, justEnded);
    assertThat(cache.get(List.of(due.key())).getFirst()).isEmpty();
  }

  @Test
  void aRunStopsAtTheEndOfItsWindow() throws Exception {
    IntStream.range(0, 40).forEach(_ -> clickedLink(31));

    schedule.run();

    // At most ten pauses fit the window, with two links before each.
    assertThat(links.count()).isBetween(20L, 38L);
  }

  @Test
  void aSecondRunnerWaitsUntilTheFirstOnesLeaseRunsOut() throws Exception {
    Link due = clickedLink(31);
    assertThat(leases.hold(PurgeSchedule.JOB, "another", Duration.ofMinutes(1))).isTrue();
    schedule.run();
    assertOnlyRemaining(due);

    assertThat(leases.hold(PurgeSchedule.JOB, "another", Duration.ZERO)).isTrue();
    schedule.run();
    assertOnlyRemaining();
  }

  @Test
  void theNextRunFinishesOneThatStoppedAfterAnyStep() throws Exception {
    clickedLink(31);
    Link halfPurged = clickedLink(31);
    assertThat(links.ending().markForPurge(now, 10)).hasSize(2);
    counters.removeOf(List.of(halfPurged.id()));

    schedule.run();

    assertOnlyRemaining();
  }

  @Test
  void aCondemnedLinkCannotBeRenewedButItsSuccessorSurvives() throws Exception {
    Link read = clickedLink(31);
    List<Link> marked = links.ending().markForPurge(now, 10);
    assertThat(links.change(read, read.renewed(now.plusSeconds(600), now))).isFalse();

    Link successor =
        Link.create(
                read.key(),
                read.owner(),
                read.terms().withExpiresAt(now.plusSeconds(600)),
                read.labels(),
                true,
                now)
            .takingCodeOf(read, now);
    Link condemned = marked.getFirst();
    assertThat(links.change(condemned, successor)).isTrue();
    links.persist(condemned.steppedAside(LinkKeys.of("aside"), List.of("aside"), now));
    counters.persist(new Counters.Counter(successor.id(), 1, 0, null));
    assertThat(links.ending().purge(marked, now)).isZero();
    schedule.run();

    assertOnlyRemaining(successor.withReplaced(new Replaced(read.id(), read.owner(), true)));
  }

  @Test
  void aLongJobKeepsItsShortLeaseAndThenFreesIt() {
    Duration term = Duration.ofSeconds(2);

    leases.runAlone(
        "long job",
        term,
        () ->
            await()
                .during(term.plusSeconds(1))
                .until(() -> !leases.hold("long job", "another", term)));

    assertThat(leases.hold("long job", "another", term)).isTrue();
  }
}
