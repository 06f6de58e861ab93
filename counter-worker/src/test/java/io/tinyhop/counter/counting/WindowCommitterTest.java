package io.tinyhop.counter.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Maps;
import com.mongodb.client.model.Filters;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.ResourceArg;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.batches.BatchFormat;
import io.tinyhop.batches.Broker;
import io.tinyhop.batches.Click;
import io.tinyhop.batches.ClickBatch;
import io.tinyhop.clicklog.LogPart;
import io.tinyhop.clicklog.LogParts;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.Counters;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.stores.Transactions;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@QuarkusTestResource(
    value = StoreSettings.class,
    initArgs = @ResourceArg(name = "rabbitmq", value = "true"))
class WindowCommitterTest {
  private static final Duration LONGEST = Duration.ofSeconds(20);
  @Inject WindowCommitter committer;
  @Inject Broker broker;
  @Inject Counters counters;
  @Inject Statistics statistics;
  @Inject LogParts logParts;
  @Inject Transactions transactions;

  private final List<ObjectId> links = Stream.generate(ObjectId::new).limit(5).toList();

  private static Click click(ObjectId link, String agent, boolean prefetch) {
    return new Click(
        System.currentTimeMillis(), link, "code", new ObjectId(1, 1), agent, "", "", "", prefetch);
  }

  private static Click clickAt(long timeMillis, ObjectId link, ObjectId owner) {
    return new Click(timeMillis, link, "code", owner, "", "", "", "", false);
  }

  private static byte[] batchOf(List<Click> clicks) {
    return BatchFormat.encode(new ClickBatch(new ObjectId(), clicks));
  }

  private Void commit(List<byte[]> batches) throws Exception {
    assertThat(committer.commit(windowOf(batches), () -> {})).isEmpty();
    return null;
  }

  private Window windowOf(List<byte[]> batches) throws Exception {
    Window window = committer.newWindow(0);
    for (byte[] batch : batches) {
      window.add(batch);
    }
    return window;
  }

  /** One account's batches, which overlap in their links, and together need several steps. */
  private final class ManyLinks {
    final ObjectId owner = new ObjectId();
    final List<byte[]> batches = new ArrayList<>();
    final Map<ObjectId, ClickCount> expected = new HashMap<>();

    ManyLinks(Random random) {
      List<ObjectId> all =
          Stream.generate(ObjectId::new).limit(3 * WindowCommitter.LINKS_A_STEP).toList();
      for (int batch = 0; batch < 8; batch++) {
        List<Click> clicks =
            random
                .ints(ClickBatch.LARGEST, 0, all.size())
                .mapToObj(n -> clickAt(1000, all.get(n), owner))
                .toList();
        for (Click click : clicks) {
          expected.merge(
              click.link(), new ClickCount(1, 0), (sum, _) -> new ClickCount(sum.clicks() + 1, 0));
        }
        batches.add(batchOf(clicks));
      }
    }

    Map<ObjectId, ClickCount> counted() {
      Map<ObjectId, ClickCount> counted = new HashMap<>();
      expected.keySet().stream()
          .gather(Gatherers.windowFixed(1000))
          .forEach(some -> counted.putAll(counters.of(some)));
      return counted;
    }

    long accountTotal() {
      return statistics.read(Statistics.subjectsOf(owner), 0, 96).total().clicks();
    }

    void assertCountedOnce() {
      long clicks = (long) batches.size() * ClickBatch.LARGEST;
      assertThat(Maps.difference(counted(), expected)).hasToString("equal");
      assertThat(accountTotal()).isEqualTo(clicks);
      assertThat(logParts.list("account", owner).stream().mapToLong(LogPart::clicks).sum())
          .isEqualTo(clicks);
    }
  }

  /** One large commit holds up every create until it fails. */
  @Test
  void aLargeWindowIsCommittedInStepsWithTheAccountLast() throws Exception {
    ManyLinks load = new ManyLinks(new Random(1));
    Window window = windowOf(load.batches);

    for (int step = 1; step <= 2; step++) {
      assertThat(committer.step(window, window.ids())).isFalse();
      assertThat(load.counted().size()).isEqualTo(step * WindowCommitter.LINKS_A_STEP);
      assertThat(load.accountTotal()).isZero();
    }
    assertThat(committer.step(window, window.ids())).isTrue();
    load.assertCountedOnce();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void batchesLeftBetweenStepsCountOnceInWhateverWindowsTheyReturn(long seed) throws Exception {
    Random random = new Random(seed);
    ManyLinks load = new ManyLinks(random);
    List<byte[]> deliveries = new ArrayList<>(load.batches);
    for (int abandoned = 0; abandoned < 3; abandoned++) {
      Collections.shuffle(deliveries, random);
      Window window = windowOf(deliveries.subList(0, 4 + abandoned));
      assertThat(committer.step(window, window.ids())).isFalse();
    }

    try (ExecutorService workers = Executors.newFixedThreadPool(2)) {
      List<Callable<Void>> windows =
          List.of(() -> commit(deliveries.subList(0, 6)), () -> commit(deliveries.subList(2, 8)));
      for (Future<Void> committed : workers.invokeAll(windows)) {
        committed.get();
      }
    }

    load.assertCountedOnce();
  }

  /** A click in each of 100 quarters makes a timeline so long that it is sure to be folded. */
  @Test
  void linksThatAreFoldedInGroupsDoNotCountTheirEarlierClicksAgain() throws Exception {
    ObjectId owner = new ObjectId();
    List<ObjectId> many = Stream.generate(ObjectId::new).limit(500).toList();
    for (int quarters : List.of(1, 100)) {
      List<byte[]> batches = new ArrayList<>();
      for (int quarter = 0; quarter < quarters; quarter++) {
        long time = 900_000L * quarter;
        batches.add(batchOf(many.stream().map(link -> clickAt(time, link, owner)).toList()));
      }
      commit(batches);
    }

    assertThat(counters.of(many).values()).hasSize(500).containsOnly(new ClickCount(101, 0));
    assertThat(statistics.read(many, 0, 192).total().clicks()).isEqualTo(500 * 101);
  }

  /** The first is refused by MongoDB, and the second fails in the worker. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{clicks: {$numberLong: '9223372036854775807'}, botClicks: 0}",
        "{clicks: 0, botClicks: 0, unfolded: [{$binary: {base64: 'AQA=', subType: '00'}}]}"
      })
  void aBatchThatMeetsADamagedCounterIsDeadLetteredAloneAndCountsOnceThatIsMended(String damage)
      throws Exception {
    ObjectId damaged = links.getFirst();
    ObjectId sound = links.getLast();
    counters
        .mongoCollection()
        .withDocumentClass(Document.class)
        .insertOne(Document.parse(damage).append("_id", damaged));
    // A quarter for each click makes a timeline so long that it is sure to be folded.
    List<Click> clicks =
        IntStream.range(0, 100)
            .mapToObj(n -> clickAt(n * 900_000L, damaged, new ObjectId(1, 1)))
            .toList();
    byte[] failing = batchOf(clicks);
    List<byte[]> batches =
        new ArrayList<>(
            Stream.generate(() -> batchOf(List.of(click(sound, "", false)))).limit(4).toList());
    batches.add(2, failing);

    Channel channel = broker.open("test");
    try {
      for (byte[] batch : batches) {
        channel.basicPublish("", broker.queueName(0), null, batch);
      }
      GetResponse deadLetter =
          await()
              .atMost(Duration.ofSeconds(30))
              .until(() -> channel.basicGet(Broker.DEAD_LETTERS, true), Objects::nonNull);
      assertThat(deadLetter.getBody()).isEqualTo(failing);
    } finally {
      Broker.close(channel);
    }
    await().until(() -> new ClickCount(4, 0).equals(counters.of(List.of(sound)).get(sound)));

    counters.removeOf(List.of(damaged));
    commit(batches);
    assertThat(counters.of(links))
        .isEqualTo(Map.of(sound, new ClickCount(4, 0), damaged, new ClickCount(100, 0)));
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
  void aPartOfAWindowIsSummedOnceForAllItsSteps() throws Exception {
    Window window = windowOf(new ManyLinks(new Random(1)).batches);
    List<ObjectId> ids = List.copyOf(window.ids());

    Tally two = window.tallyOf(Set.copyOf(ids.subList(0, 2)));

    assertThat(two.clicks()).isEqualTo(2L * ClickBatch.LARGEST);
    assertThat(window.tallyOf(Set.copyOf(ids.subList(0, 2)))).isSameAs(two);
    assertThat(window.tallyOf(Set.copyOf(ids.subList(1, 3)))).isNotSameAs(two);
  }

  @Test
  void aWindowWidensWithItsLinks() throws Exception {
    Window window = committer.newWindow(0);
    window.add(batchOf(List.of(click(links.getFirst(), "", false))));
    assertThat(window.isDue(Duration.ofSeconds(1), LONGEST)).isTrue();

    for (int batch = 0; batch < 6; batch++) {
      window.add(
          batchOf(Stream.generate(() -> click(new ObjectId(), "", false)).limit(5000).toList()));
    }
    assertThat(window.isDue(Duration.ofSeconds(19), LONGEST)).isFalse();
    assertThat(window.isDue(Duration.ofSeconds(20), LONGEST)).isTrue();
  }

  @Test
  void aWindowClosesAtOnceWithTwoHundredThousandLinks() throws Exception {
    Window window = committer.newWindow(0);
    for (int batch = 0; batch < 40; batch++) {
      assertThat(window.isDue(Duration.ZERO, LONGEST)).isFalse();
      window.add(
          batchOf(Stream.generate(() -> click(new ObjectId(), "", false)).limit(5000).toList()));
    }
    assertThat(window.isDue(Duration.ZERO, LONGEST)).isTrue();
  }

  /**
   * Upwards, a second try after an aborted commit takes time quadratic in the links. No window is
   * used, since chance picks which of its links fold, and so which of them share an update.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void countersAreWrittenDownwards(int differentUpdates) {
    List<Counters.Addition> additions =
        IntStream.range(0, links.size())
            .mapToObj(
                n ->
                    new Counters.Addition(
                        links.get(n), new ClickCount(1 + n % differentUpdates, 0), null))
            .toList();
    transactions.write(LONGEST, transaction -> counters.add(transaction, additions));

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
