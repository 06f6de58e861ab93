package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import io.tinyhop.client.Link;
import io.tinyhop.stacks.CacheServer;
import io.tinyhop.stacks.Nodes;
import io.tinyhop.stacks.Topology;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What is killed here stays dead, so the journeys that follow run on the survivors. */
@EnabledIfSystemProperty(
    named = Topology.PROPERTY,
    matches = "replicated",
    disabledReason = "Runs under ./tinyhop test --cluster")
class FailoverTest extends Drill {
  private static final Duration FAILOVER = Duration.ofSeconds(60);

  @Test
  void noLinkOrClickIsLostWithTheMongoPrimary() {
    Traffic traffic = startTraffic();
    try (MongoClient mongo =
            MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"));
        var creates = new Creates(owner)) {
      int killed = primaryPort(mongo);
      creates.awaitMore();

      new Nodes().kill(killed);

      await().atMost(FAILOVER).ignoreExceptions().until(() -> primaryPort(mongo) != killed);
      creates.awaitMore();
      assertThat(creates.stop()).isSubsetOf(201, 503);
      assertAllRedirect(creates.acknowledged());
    }
    traffic.assertAllServedAndCountedOnce();
    assertDeletesArrive();
  }

  @Test
  void nothingFailsWithTheRedisMasterAndASentinel() {
    CacheServer sentinel = CacheServer.listed(stack).getFirst();
    CacheServer killed = master();
    await()
        .atMost(FAILOVER)
        .until(
            () ->
                CacheServer.listed(stack).stream().allMatch(FailoverTest::canFailOver)
                    && subscribers() == REDIRECTORS.size());
    Link deletedMeanwhile = heldLink();
    Traffic traffic = startTraffic();
    try (var creates = new Creates(owner)) {
      creates.awaitMore();

      new Nodes().kill(killed.port());
      new Nodes().kill(sentinel.port());
      owner.deleteLink(deletedMeanwhile.code());

      await()
          .atMost(Duration.ofSeconds(10))
          .untilAsserted(() -> assertEveryReplicaAnswers(deletedMeanwhile, 410));
      await()
          .atMost(FAILOVER)
          .until(() -> !master().equals(killed) && subscribers() == REDIRECTORS.size());
      creates.awaitMore();
      assertThat(creates.stop()).containsOnly(201);
      assertAllRedirect(creates.acknowledged());
    }
    traffic.assertAllServedAndCountedOnce();
    assertDeletesArrive();
    assertEveryReplicaAnswers(deletedMeanwhile, 410);
    Link later = heldLink();
    await().until(() -> !master().run("KEYS", "*" + later.code()).isEmpty());
  }

  private void assertDeletesArrive() {
    for (int round = 0; round < 5; round++) {
      Link link = heldLink();
      owner.deleteLink(link.code());
      await()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(20))
          .atMost(Duration.ofSeconds(10))
          .untilAsserted(() -> assertEveryReplicaAnswers(link, 410));
    }
  }

  private void assertAllRedirect(List<Link> links) {
    assertThat(owner.links())
        .extracting(Link::id)
        .containsAll(links.stream().map(Link::id).toList());
    links.forEach(link -> assertThat(anyone.visit(link.code()).location()).isEqualTo(link.url()));
  }

  private Link heldLink() {
    Link link = owner.create("https://example.com/" + UUID.randomUUID());
    assertEveryReplicaAnswers(link, 302);
    return link;
  }

  private CacheServer master() {
    return CacheServer.masters(stack).getFirst();
  }

  private int subscribers() {
    return Integer.parseInt(
        master().run("PUBSUB", "NUMSUB", "tinyhop:link-changes").lines().toList().getLast());
  }

  private static boolean canFailOver(CacheServer sentinel) {
    return sentinel.run("INFO", "sentinel").contains("slaves=1,sentinels=3");
  }

  private static int primaryPort(MongoClient mongo) {
    String primary =
        mongo.getDatabase("admin").runCommand(new Document("hello", 1)).getString("primary");
    return URI.create("mongodb://" + primary).getPort();
  }
}
