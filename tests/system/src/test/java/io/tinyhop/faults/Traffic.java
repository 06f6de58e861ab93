package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Visitors who follow some links without pause, and keep a record of how they were answered. */
final class Traffic implements AutoCloseable {

  private static final int VISITORS = 4;

  private final Client owner;
  private final List<Link> links;
  private final Map<String, Long> served = new ConcurrentHashMap<>();
  private final Queue<String> failures = new ConcurrentLinkedQueue<>();

  private final List<Thread> visitors;
  private volatile boolean stopping;

  /** Returns once every replica has all the links in memory. */
  Traffic(Client gateway, List<Client> replicas) {
    owner = gateway.newAccount().client();
    links = new ArrayList<>(Parallel.map(20, 4, n -> owner.create("https://example.com/" + n)));
    // Ids that are made in one second can all fall to one of the two queues.
    while (links.stream().map(Traffic::queueOf).distinct().count() < 2) {
      links.add(owner.create("https://example.com/" + links.size()));
    }
    replicas.forEach(replica -> links.forEach(link -> replica.head("/" + link.code()).expect(302)));
    visitors =
        IntStream.range(0, VISITORS)
            .mapToObj(_ -> Thread.startVirtualThread(() -> visit(gateway)))
            .toList();
    goOn(Duration.ofMillis(300));
  }

  /** Lets the load run for a while, and checks that it did. */
  void goOn(Duration time) {
    long before = total();
    await()
        .pollDelay(time)
        .atMost(time.plusSeconds(10))
        .until(() -> total() > before || !failures.isEmpty());
  }

  private static int queueOf(Link link) {
    return Math.floorMod(Arrays.hashCode(HexFormat.of().parseHex(link.id())), 2);
  }

  private void visit(Client gateway) {
    while (!stopping) {
      Link link = links.get(ThreadLocalRandom.current().nextInt(links.size()));

      try {
        assertThat(gateway.visit(link.code()).location()).isEqualTo(link.url());
        served.merge(link.code(), 1L, Long::sum);

      } catch (RuntimeException | AssertionError e) {
        failures.add(e.toString());
      }
      LockSupport.parkNanos(10_000_000);
    }
  }

  List<Link> links() {
    return links;
  }

  /** Ends the load, and checks that no redirect failed, and each was counted once. */
  void assertAllServedAndCountedOnce() {
    assertAllServedAndCounted(0);
    assertThat(counts()).containsAllEntriesOf(served);
  }

  /** A visit that is recorded, and killed before its reply, is tried again by the gateway. */
  void assertAllServedAndCountedThroughAKill() {
    assertAllServedAndCounted(1);
  }

  private void assertAllServedAndCounted(long mostRepeated) {
    close();
    assertThat(failures).isEmpty();
    long total = total();
    // It must also stay right, for longer than a window: a double count would come late.
    await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofMillis(250))
        .during(Duration.ofMillis(2500))
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(counts().values().stream().mapToLong(Long::longValue).sum())
                    .isBetween(total, total + mostRepeated));
  }

  private long total() {
    return served.values().stream().mapToLong(Long::longValue).sum();
  }

  private Map<String, Long> counts() {
    return owner.links().stream().collect(Collectors.toMap(Link::code, Link::allClicks));
  }

  @Override
  public void close() {
    stopping = true;
    await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .until(() -> visitors.stream().noneMatch(Thread::isAlive));
  }
}
