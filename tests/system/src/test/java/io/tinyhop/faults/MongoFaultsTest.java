package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MongoFaultsTest extends Drill {
  @ParameterizedTest
  @ValueSource(strings = {"killed", "frozen"})
  void cachedLinksRedirectAndTheRestGet503WhileMongoDbIs(String fault) {
    Link uncached = owner.create("https://example.com/" + UUID.randomUUID());
    Link inRedisOnly = owner.create("https://example.com/" + UUID.randomUUID());
    Client warmed = replicas(anyone).getFirst();
    await()
        .atMost(Duration.ofSeconds(15))
        .until(() -> servesFromRedis(warmed, replicas(anyone).getLast()));
    warmed.head("/" + inRedisOnly.code()).expect(302);
    Traffic traffic = startTraffic();
    List<Link> acknowledged = new CopyOnWriteArrayList<>();
    CompletableFuture<Void> creating =
        CompletableFuture.runAsync(
            () -> createUntilRefused(acknowledged), Thread::startVirtualThread);
    await().until(() -> acknowledged.size() > 20);

    if (fault.equals("killed")) {
      kill("mongodb");
    } else {
      freeze("mongodb");
    }

    assertEveryReplicaAnswers(inRedisOnly, 302);
    List<Supplier<Reply>> calls =
        List.of(
            () -> anyone.visit(uncached.code()),
            () -> anyone.visit("neverMade"),
            () -> owner.tryCreate(Map.of("url", "https://example.com/refused")),
            () -> owner.get("/api/links"),
            () -> anyone.signIn("someone", "a password"));
    for (int round = 0; round < 2; round++) {
      Parallel.map(
          calls.size(),
          calls.size(),
          n -> {
            assertUnavailable(calls.get(n));
            return n;
          });
    }
    creating.join();
    mend();

    traffic.assertAllServedAndCountedOnce();
    assertThat(owner.links())
        .extracting(Link::id)
        .containsAll(acknowledged.stream().map(Link::id).toList());
    assertEveryReplicaAnswers(uncached, 302);
  }

  @Test
  void withEveryStoreDownPublicLinksInMemoryStillRedirect() {
    Link secret = cachedLink(Map.of("private", true));
    Traffic traffic = startTraffic();

    List.of("mongodb", "redis-cache", "redis-limits", "rabbitmq").forEach(this::kill);

    traffic.goOn(Duration.ofSeconds(10));
    replicas(owner).forEach(replica -> assertUnavailable(() -> replica.visit(secret.code())));
    mend();
    traffic.assertAllServedAndCountedOnce();
    assertThat(owner.visit(secret.code()).location()).isEqualTo(secret.url());
  }

  @Test
  void aReplicaThatStartsWithoutMongoDbServesWhatRedisHoldsUnlessItIsProtected() {
    Link open = cachedLink(Map.of());
    Link secret = cachedLink(Map.of("private", true));
    await().until(() -> redis("redis-cache", "EXISTS", "tinyhop:domains:1").equals("1"));
    kill("mongodb");
    kill("redirect-service-2");

    stack.launch("redirect-service-2");

    Client restarted = replicas(owner).getLast();
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> restarted.head("/" + open.code()).status() == 302);
    assertThat(restarted.visit(open.code()).location()).isEqualTo(open.url());
    assertUnavailable(() -> restarted.visit(secret.code()));
    assertUnavailable(() -> restarted.visit("neverMade"));
    mend();
    await()
        .atMost(Duration.ofSeconds(60))
        .ignoreExceptions()
        .until(() -> owner.link(open.code()).allClicks() == 1);
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> restarted.visit(secret.code()).status() == 302);
  }

  /** After an earlier fault, instances leave Redis alone for a while. */
  private boolean servesFromRedis(Client first, Client second) {
    String path = "/" + owner.create("https://example.com/" + UUID.randomUUID()).code();
    String series = "tinyhop_lookups_total{level=\"redis\"";
    first.head(path).expect(302);
    double before = metric(REDIRECTORS.getLast(), series);
    second.head(path).expect(302);
    return metric(REDIRECTORS.getLast(), series) > before;
  }

  private void createUntilRefused(List<Link> acknowledged) {
    while (true) {
      Reply reply = owner.tryCreate(Map.of("url", "https://example.com/" + UUID.randomUUID()));
      if (reply.expect(201, 503).status() == 503) {
        return;
      }
      acknowledged.add(Link.from(reply.json()));
    }
  }
}
