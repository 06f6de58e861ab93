package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class OverloadTest extends Drill {
  @Test
  void aFloodOfUnknownCodesIsForgottenAndEvictsNoLink() {
    Traffic traffic = startTraffic();
    Link idle = cachedLink(Map.of());
    String held = "tinyhop_memory_entries{kind=\"links\"";
    double linksBefore = metric("redirect-service", held);

    assertThat(Parallel.map(15_000, 32, n -> anyone.visit("flood" + n).status())).containsOnly(404);

    assertThat(metric("redirect-service", held)).isEqualTo(linksBefore);
    await().until(() -> metric("redirect-service", "tinyhop_memory_entries{kind=\"unknown\"") == 0);
    freeze("mongodb");
    freeze("redis-cache");
    assertEveryReplicaAnswers(idle, 302);
    mend();
    traffic.assertAllServedAndCountedOnce();
  }

  @Test
  void missesBeyondTheLimitAreRefusedAtOnceWhileHitsGoOn() {
    Traffic traffic = startTraffic();
    String busy = "too busy";
    freeze("mongodb");

    List<Reply> replies =
        Parallel.map(1200, 1200, n -> replicas(anyone).getFirst().visit("burst" + n));

    assertThat(replies).extracting(Reply::status).containsOnly(503);
    assertThat(replies).anyMatch(reply -> reply.body().contains(busy));
    mend();
    traffic.assertAllServedAndCountedOnce();
  }

  @Test
  void requestsBeyondWhatTheReplicasCanTakeGet503FromTheGateway() {
    Link link = cachedLink(Map.of());
    int room = 2 * 1024;
    int excess = 100;
    REDIRECTORS.forEach(this::freeze);
    AtomicInteger answered = new AtomicInteger();

    CompletableFuture<List<Integer>> statuses =
        CompletableFuture.supplyAsync(
            () ->
                Parallel.map(
                    room + excess,
                    room + excess,
                    _ -> {
                      int status = anyone.visit(link.code()).status();
                      answered.incrementAndGet();
                      return status;
                    }),
            Thread::startVirtualThread);
    await().atMost(Duration.ofSeconds(20)).until(() -> answered.get() >= excess);
    mend();

    assertThat(
            statuses.join().stream()
                .collect(Collectors.groupingBy(status -> status, Collectors.counting())))
        .isEqualTo(Map.of(302, (long) room, 503, (long) excess));
  }
}
