package io.tinyhop.counter.counting;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.ResourceArg;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.Counters;
import io.tinyhop.statistics.Counters.Addition;
import io.tinyhop.statistics.Counters.Counter;
import io.tinyhop.stores.Transactions;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@QuarkusTestResource(
    value = StoreSettings.class,
    initArgs = @ResourceArg(name = "rabbitmq", value = "true"))
class CountersTest {
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  @Inject Counters counters;
  @Inject Transactions transactions;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void linksThatShareAnUpdateEndAsIfEachHadItsOwn(long seed) {
    Random random = new Random(seed);
    List<ObjectId> links = Stream.generate(ObjectId::new).limit(60).toList();
    Map<ObjectId, Counter> expected = new HashMap<>();
    for (int window = 0; window < 8; window++) {
      List<Addition> additions =
          links.stream()
              .filter(_ -> random.nextBoolean())
              .map(link -> anyAddition(link, random))
              .toList();
      additions.forEach(
          addition -> expected.compute(addition.link(), (_, before) -> sum(before, addition)));
      add(additions, () -> {});
    }

    expected.forEach(
        (link, counter) ->
            assertThat(counters.findById(link))
                .satisfies(
                    stored -> {
                      assertThat(stored.clicks()).isEqualTo(counter.clicks());
                      assertThat(stored.botClicks()).isEqualTo(counter.botClicks());
                      assertThat(stored.unfolded() == null ? List.<Binary>of() : stored.unfolded())
                          .isEqualTo(counter.unfolded());
                    }));
  }

  @Test
  void aTotalImportedDuringTheTransactionIsAddedTo() {
    ObjectId link = new ObjectId();

    add(List.of(oneClickOn(link)), () -> counters.startAt(Map.of(link, new ClickCount(40, 2))));

    assertThat(counters.of(List.of(link))).containsEntry(link, new ClickCount(41, 2));
  }

  @Test
  void aCounterRemovedDuringTheTransactionStartsAgain() {
    ObjectId link = new ObjectId();
    counters.startAt(Map.of(link, new ClickCount(40, 2)));

    add(List.of(oneClickOn(link)), () -> counters.removeOf(List.of(link)));

    assertThat(counters.of(List.of(link))).containsEntry(link, new ClickCount(1, 0));
  }

  /** Only its next try sees the erasure, and leaves the erased clicks out. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void anErasureDuringTheTransactionStartsItAgain(int earlierErasures) {
    ObjectId link = new ObjectId();
    Runnable erase = () -> transactions.run(DEADLINE, erasure -> counters.reset(erasure, link));
    IntStream.range(0, earlierErasures).forEach(_ -> erase.run());

    assertThat(add(List.of(oneClickOn(link)), erase)).isEqualTo(2);
  }

  /**
   * Returns how many tries it took. {@code meanwhile} runs once, after the transaction has taken
   * its snapshot.
   */
  private int add(List<Addition> additions, Runnable meanwhile) {
    var tries = new AtomicInteger();
    transactions.run(
        DEADLINE,
        transaction -> {
          counters.unfoldedOf(transaction, List.of(new ObjectId()));
          if (tries.incrementAndGet() == 1) {
            meanwhile.run();
          }
          counters.add(transaction, additions);
          return true;
        });
    return tries.get();
  }

  private static Addition oneClickOn(ObjectId link) {
    return new Addition(link, new ClickCount(1, 0), null);
  }

  private static Addition anyAddition(ObjectId link, Random random) {
    byte kind = (byte) random.nextInt(3);
    return new Addition(
        link,
        new ClickCount(1 + random.nextInt(2), random.nextInt(2)),
        kind == 0 ? null : new Binary(new byte[] {kind}));
  }

  private static Counter sum(Counter before, Addition addition) {
    Counter start = before == null ? new Counter(addition.link(), 0, 0, List.of()) : before;
    List<Binary> unfolded = new ArrayList<>();
    if (addition.timeline() != null) {
      unfolded.addAll(start.unfolded());
      unfolded.add(addition.timeline());
    }
    return new Counter(
        start.link(),
        start.clicks() + addition.count().clicks(),
        start.botClicks() + addition.count().botClicks(),
        unfolded);
  }
}
