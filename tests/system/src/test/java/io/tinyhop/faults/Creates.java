package io.tinyhop.faults;

import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Callers who make new links without pause, and keep those that were acknowledged. */
final class Creates implements AutoCloseable {
  private final Queue<Link> acknowledged = new ConcurrentLinkedQueue<>();
  private final Set<Integer> statuses = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final List<CompletableFuture<Void>> callers;
  private volatile boolean stopping;

  Creates(Client owner) {
    callers =
        Stream.generate(() -> CompletableFuture.runAsync(() -> create(owner), threads))
            .limit(3)
            .toList();
  }

  private void create(Client owner) {
    while (!stopping) {
      Reply reply = owner.tryCreate(Map.of("url", "https://example.com/" + UUID.randomUUID()));
      statuses.add(reply.status());
      if (reply.status() == 201) {
        acknowledged.add(Link.from(reply.json()));
      }
      LockSupport.parkNanos(Duration.ofMillis(30).toNanos());
    }
  }

  void awaitMore() {
    int before = acknowledged.size();
    await().atMost(Duration.ofSeconds(30)).until(() -> acknowledged.size() >= before + 50);
  }

  /** Returns every status that was seen. Throws if a call got no answer. */
  Set<Integer> stop() {
    close();
    callers.forEach(CompletableFuture::join);
    return Set.copyOf(statuses);
  }

  List<Link> acknowledged() {
    return List.copyOf(acknowledged);
  }

  @Override
  public void close() {
    stopping = true;
    threads.close();
  }
}
