package io.tinyhop.link.parts.moderation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Role;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.HostBlocker;
import io.tinyhop.link.parts.moderation.BlockedHosts.BlockedHost;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
class HostRuleTest {
  @Inject BlockedHosts hosts;
  @Inject HostBlocker blocker;
  @Inject Links links;
  private final Actor admin =
      Actor.of(new Caller(new ObjectId(), "ada", Role.ADMIN, Caller.Credential.TOKEN, Instant.MAX));

  @AfterEach
  void unblockAll() {
    hosts.deleteAll();
  }

  private HostRule anotherReplica() {
    return new HostRule(hosts, new RecentHostList(hosts));
  }

  private static LinkTerms on(String host) {
    return LinkTerms.of("https://" + host + "/", Instant.EPOCH);
  }

  @Test
  void aBlockAndItsLiftingHoldAtOnceOnAReplicaThatHasJustLooked() throws Exception {
    HostRule rule = anotherReplica();
    for (int round = 0; round < 4; round++) {
      String host = "host" + round + ".example";
      LinkTerms destination = on("www." + host);
      rule.check(destination);

      blocker.block(admin, host);
      assertThatThrownBy(() -> rule.check(destination)).isInstanceOf(Problem.class);

      blocker.lift(admin, host);
      assertThatCode(() -> rule.check(destination)).doesNotThrowAnyException();
    }
  }

  @Test
  void everyHostOfAListTooLongToCopyIsRefused() throws Exception {
    hosts.persist(
        IntStream.rangeClosed(0, RecentHostList.MOST_HOSTS)
            .mapToObj(n -> new BlockedHost("a" + n + ".example", Instant.now(), false, false)));
    blocker.block(admin, "last.example");
    HostRule rule = anotherReplica();

    assertThatThrownBy(() -> rule.check(on("last.example"))).isInstanceOf(Problem.class);
    assertThatCode(() -> rule.check(on("open.example"))).doesNotThrowAnyException();
  }

  @Test
  void aHostThatAnEarlierReleaseBlockedBecomesAReasonOfEachOfItsLinks() {
    Instant now = Instant.now();
    Function<Instant, Link> madeAt =
        made ->
            Link.create(
                LinkKeys.of(UUID.randomUUID().toString()),
                new ObjectId(),
                LinkTerms.of("https://moon.example/", now.plusSeconds(600)),
                LinkLabels.NONE,
                false,
                made);
    // One that release 1 missed, one that an admin let through, and one that is blocked.
    List<Link> stored =
        List.of(
            madeAt.apply(Instant.parse("1969-07-20T20:17:00Z")),
            madeAt.apply(now),
            madeAt.apply(now).withBlocked(true));
    links.addAll(stored);
    hosts.persist(new BlockedHost("moon.example", now.minusSeconds(600), false, null));

    await().atMost(Duration.ofSeconds(30)).until(() -> hosts.unsettled().isEmpty());
    assertThat(stored)
        .map(link -> links.findById(link.key()).blockReasons().hosts())
        .containsOnly(List.of("moon.example"));

    blocker.lift(admin, "moon.example");
    assertThat(stored)
        .map(link -> links.findById(link.key()).blocked())
        .containsExactly(false, false, true);
  }
}
