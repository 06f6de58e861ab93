package io.tinyhop.api.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class MemoryPoolTest {
  private final MemoryPool pool = new MemoryPool(100, 50, 2);

  @Test
  void aCallerGetsAShareAndAllGetThePool() {
    var first = pool.reserve("a", 50, Duration.ZERO).orElseThrow();

    assertThat(pool.reserve("a", 1, Duration.ZERO)).isEmpty();
    assertThat(pool.reserve("b", 50, Duration.ZERO)).isPresent();
    assertThat(pool.reserve("c", 1, Duration.ZERO)).isEmpty();

    first.close();
    first.close();
    assertThat(pool.held()).isEqualTo(50);
  }

  @Test
  void moreThanAShareGoesOnlyToACallerWhoHoldsNothing() {
    try (var _ = pool.reserve("a", 1, Duration.ZERO).orElseThrow()) {
      assertThat(pool.reserve("a", 70, Duration.ZERO)).isEmpty();
    }
    assertThat(pool.reserve("a", 70, Duration.ZERO)).isPresent();
  }

  @Test
  void callersTakeTurnsAndAQueueHasAnEnd() throws InterruptedException {
    var all = pool.reserve("first", 100, Duration.ZERO).orElseThrow();
    List<String> served = new CopyOnWriteArrayList<>();
    List<Thread> waiting = new ArrayList<>();
    for (String caller : List.of("a", "a", "b")) {
      Thread thread =
          Thread.ofPlatform()
              .start(
                  () -> {
                    try (var _ = pool.reserve(caller, 100, Duration.ofMinutes(1)).orElseThrow()) {
                      served.add(caller);
                    }
                  });
      waiting.add(thread);
      while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
        Thread.sleep(1);
      }
    }

    assertThat(pool.reserve("a", 1, Duration.ofMinutes(1))).isEmpty();
    all.close();
    for (Thread thread : waiting) {
      thread.join();
    }

    assertThat(served).containsExactly("a", "b", "a");
    assertThat(pool.held()).isZero();
  }
}
