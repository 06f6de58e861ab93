package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Link;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisFaultsTest extends Drill {
  @ParameterizedTest(name = "{0} {1}")
  @CsvSource({
    "redis-cache, killed",
    "redis-cache, frozen",
    "redis-cache, emptied",
    "redis-limits, killed",
    "redis-limits, frozen",
    "redis-limits, emptied"
  })
  void redirectsAndCreatesGoOnAndADeletedLinkStaysDeleted(String redis, String fault) {
    Link doomed = cachedLink(Map.of());
    Traffic traffic = startTraffic();
    switch (fault) {
      case "killed" -> kill(redis);
      case "frozen" -> freeze(redis);
      default -> redis(redis, "FLUSHALL");
    }

    Link created = owner.create("https://example.com/" + UUID.randomUUID());
    assertEveryReplicaAnswers(created, 302);
    owner.deleteLink(doomed.code());
    await()
        .atMost(Duration.ofSeconds(10))
        .untilAsserted(() -> assertEveryReplicaAnswers(doomed, 410));
    mend();

    await()
        .during(Duration.ofSeconds(2))
        .atMost(Duration.ofSeconds(3))
        .untilAsserted(() -> assertEveryReplicaAnswers(doomed, 410));
    traffic.assertAllServedAndCountedOnce();
    assertEveryReplicaAnswers(doomed, 410);
  }

  @Test
  void aLinkMadePrivateWhileRedisIsDownClosesWithinTenSeconds() {
    Link link = cachedLink(Map.of());
    freeze("redis-cache");

    owner
        .withHeader("Content-Type", "application/json")
        .send("PATCH", "/api/links/" + link.code(), BodyPublishers.ofString("{\"private\":true}"))
        .expect(200);

    await()
        .atMost(Duration.ofSeconds(10))
        .untilAsserted(() -> assertEveryReplicaAnswers(link, 401));
    mend();
    await().during(Duration.ofSeconds(3)).untilAsserted(() -> assertEveryReplicaAnswers(link, 401));
  }

  @Test
  void aChangeIsAnnouncedAndNeedsNoPollOfMongoDb() {
    Link link = cachedLink(Map.of());
    await()
        .until(
            () -> redis("redis-cache", "PUBSUB", "NUMSUB", "tinyhop:link-changes").endsWith("\n2"));

    owner.deleteLink(link.code());
    freeze("mongodb");

    await().untilAsserted(() -> assertEveryReplicaAnswers(link, 410));
  }

  @Test
  void instancesSubscribeAgainAfterRedisRestarts() {
    kill("redis-cache");
    mend();

    await()
        .atMost(Duration.ofSeconds(15))
        .until(
            () -> redis("redis-cache", "PUBSUB", "NUMSUB", "tinyhop:link-changes").endsWith("\n2"));
  }

  @Test
  void aChangeThatLinkServiceDiedBeforeAnnouncingStillReachesEveryInstance() {
    Link link = cachedLink(Map.of());
    String key = redis("redis-cache", "KEYS", "*" + link.code());
    String staleRevision = redis("redis-cache", "GETRANGE", key, "0", "24");
    // Redis holds the announcement back, and discards it when its sender dies.
    redis("redis-cache", "CLIENT", "PAUSE", "5000", "WRITE");
    owner.deleteLink(link.code());
    kill("link-service");
    redis("redis-cache", "CLIENT", "UNPAUSE");
    assertThat(redis("redis-cache", "GETRANGE", key, "0", "24")).isEqualTo(staleRevision);

    await()
        .atMost(Duration.ofSeconds(10))
        .untilAsserted(() -> assertEveryReplicaAnswers(link, 410));
    // An instance with an empty memory does not believe Redis's old entry either.
    stack.stop("redirect-service-2");
    stack.start("redirect-service-2");
    assertEveryReplicaAnswers(link, 410);

    mend();
    await().until(() -> !redis("redis-cache", "GETRANGE", key, "0", "24").equals(staleRevision));
  }
}
