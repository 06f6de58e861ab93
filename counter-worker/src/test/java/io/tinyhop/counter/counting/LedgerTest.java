package io.tinyhop.counter.counting;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Filters;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.clicks.BatchFormat;
import io.tinyhop.clicks.Click;
import io.tinyhop.clicks.ClickBatch;
import io.tinyhop.counts.ClickCount;
import io.tinyhop.counts.Counters;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
class LedgerTest {
  @Inject Ledger ledger;
  @Inject Counters counters;

  private final List<ObjectId> links = Stream.generate(ObjectId::new).limit(5).toList();

  private static Click click(ObjectId link, String agent, boolean prefetch) {
    return new Click(
        System.currentTimeMillis(), link, "code", new ObjectId(1, 1), agent, "", "", "", prefetch);
  }

  private static byte[] batchOf(List<Click> clicks) {
    return BatchFormat.encode(new ClickBatch(new ObjectId(), clicks));
  }

  private Void commit(List<byte[]> batches) throws Exception {
    Window window = ledger.newWindow(0);
    for (byte[] batch : batches) {
      window.add(batch);
    }
    ledger.commit(window);
    return null;
  }

  @Test
  void peopleAndBotsAreCountedApart() throws Exception {
    ObjectId link = links.getFirst();
    commit(
        List.of(
            batchOf(
                List.of(
                    click(link, "curl/8.5.0", false),
                    click(link, "curl/8.5.0", true),
                    click(link, "WhatsApp/2.23.20.0", false)))));

    assertThat(counters.of(links)).containsExactly(Map.entry(link, new ClickCount(1, 2)));
  }

  @Test
  void eachBatchCountsOnceHoweverConcurrentWindowsRepeatIt() throws Exception {
    Random random = new Random(1);
    Map<ObjectId, Long> expected = new HashMap<>();
    List<byte[]> deliveries = new ArrayList<>();
    for (int batch = 0; batch < 40; batch++) {
      List<Click> clicks =
          random
              .ints(1 + random.nextInt(20), 0, links.size())
              .mapToObj(n -> click(links.get(n), "", false))
              .toList();
      clicks.forEach(click -> expected.merge(click.link(), 1L, Long::sum));
      deliveries.addAll(Collections.nCopies(1 + random.nextInt(3), batchOf(clicks)));
    }
    Collections.shuffle(deliveries, random);

    try (ExecutorService workers = Executors.newFixedThreadPool(3)) {
      List<Callable<Void>> windows =
          deliveries.stream()
              .gather(Gatherers.windowFixed(7))
              .<Callable<Void>>map(window -> () -> commit(window))
              .toList();
      for (Future<Void> committed : workers.invokeAll(windows)) {
        committed.get();
      }
    }

    assertThat(counters.of(links))
        .hasSameSizeAs(expected)
        .allSatisfy(
            (link, count) -> assertThat(count).isEqualTo(new ClickCount(expected.get(link), 0)));
  }

  @Test
  void aWindowWidensWithItsLinks() throws Exception {
    Window window = ledger.newWindow(0);
    window.add(batchOf(List.of(click(links.getFirst(), "", false))));
    assertThat(window.isDue(Duration.ofSeconds(1))).isTrue();

    for (int batch = 0; batch < 6; batch++) {
      window.add(
          batchOf(Stream.generate(() -> click(new ObjectId(), "", false)).limit(5000).toList()));
    }
    assertThat(window.isDue(Duration.ofSeconds(19))).isFalse();
    assertThat(window.isDue(Duration.ofSeconds(20))).isTrue();
  }

  @Test
  void aWindowClosesAtOnceWithFiftyThousandLinks() throws Exception {
    Window window = ledger.newWindow(0);
    for (int batch = 0; batch < 10; batch++) {
      assertThat(window.isDue(Duration.ZERO)).isFalse();
      window.add(
          batchOf(Stream.generate(() -> click(new ObjectId(), "", false)).limit(5000).toList()));
    }
    assertThat(window.isDue(Duration.ZERO)).isTrue();
  }

  /** Upwards, a second try after an aborted commit takes time quadratic in the links. */
  @Test
  void countersAreWrittenDownwards() throws Exception {
    commit(List.of(batchOf(links.stream().map(link -> click(link, "", false)).toList())));

    List<ObjectId> asWritten =
        counters
            .mongoCollection()
            .find(Filters.in("_id", links))
            .hint(new Document("$natural", 1))
            .map(Counters.Counter::link)
            .into(new ArrayList<>());
    assertThat(asWritten).containsExactlyElementsOf(links.stream().sorted().toList().reversed());
  }
}
