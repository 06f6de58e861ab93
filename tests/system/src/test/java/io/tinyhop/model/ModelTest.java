package io.tinyhop.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tinyhop.client.Parallel;
import io.tinyhop.openapi.ApiDocument;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** Promises 1 to 8 of {@code docs/promises.md}, over random histories. */
@Tag("alone")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ModelTest {

  /** From so many new histories on, a step that never succeeds is no bad luck. */
  private static final int MANY = 200;

  private static final boolean IS_FIXED = System.getProperty("tinyhop.histories") == null;

  /** With a number of histories, they have new seeds, or else those from the given one on. */
  private static final int COUNT =
      Integer.getInteger("tinyhop.histories", Generator.seedsForAllKinds());

  private static final long FIRST_SEED =
      Long.getLong("tinyhop.seed", IS_FIXED ? 1 : new SecureRandom().nextLong(1_000_000_000_000L));
  private static final Duration SHRINKING =
      Duration.ofMinutes(Integer.getInteger("tinyhop.shrink-minutes", 5));

  private Tally tally;
  private Stage stage;
  private List<Optional<Stage.Failure>> known;
  private List<Optional<Stage.Failure>> generated;

  @BeforeAll
  void runTheHistories() throws IOException {
    stage = new Stage(COUNT >= MANY);
    stage.start();
    tally = new Tally(true);
    Instant began = Instant.now();
    System.out.printf("Running %d histories, from the seed %d on%n", COUNT, FIRST_SEED);
    var ofKnown =
        CompletableFuture.supplyAsync(
            () ->
                stage.runAll(
                    KnownHistories.ALL.stream().map(KnownHistories.History::steps).toList(),
                    new Tally(false)),
            Thread::startVirtualThread);
    generated =
        stage.runAll(
            LongStream.range(FIRST_SEED, FIRST_SEED + COUNT)
                .mapToObj(Generator::historyOf)
                .toList(),
            tally);
    known = ofKnown.join();
    System.out.printf(
        "%s%d of %d histories passed, in %d s and %d requests%n",
        tally,
        generated.stream().filter(Optional::isEmpty).count(),
        COUNT,
        Duration.between(began, Instant.now()).toSeconds(),
        stage.requests.get());
  }

  @AfterAll
  void stop() {
    stage.close();
  }

  @Test
  void noHistoryBreaksAPromise() {
    Map<String, List<Integer>> byKind =
        IntStream.range(0, COUNT)
            .boxed()
            .filter(n -> generated.get(n).isPresent())
            .sorted(Comparator.comparingInt(n -> failure(n).steps().size()))
            .collect(
                Collectors.groupingBy(n -> failure(n).kind(), TreeMap::new, Collectors.toList()));
    byKind.forEach(
        (kind, failed) ->
            System.out.printf(
                "%d failed, such as the seed %d: %s%n",
                failed.size(), FIRST_SEED + failed.getFirst(), kind));
    Instant deadline = Instant.now().plus(SHRINKING);
    List<List<Integer>> groups = List.copyOf(byKind.values());
    List<String> reports =
        Parallel.map(
            groups.size(),
            4,
            group -> {
              int first = groups.get(group).getFirst();
              return "The seed "
                  + (FIRST_SEED + first)
                  + " fails: "
                  + Histories.shrink(
                      failure(first),
                      histories -> stage.runAll(histories, new Tally(false)),
                      deadline);
            });
    if (!reports.isEmpty()) {
      fail(String.join("\n\n", reports));
    }
  }

  @TestFactory
  Stream<DynamicTest> historiesThatOnceFailedPass() {
    return IntStream.range(0, known.size())
        .mapToObj(
            n ->
                dynamicTest(
                    KnownHistories.ALL.get(n).name(),
                    () ->
                        known
                            .get(n)
                            .ifPresent(
                                failure ->
                                    fail(KnownHistories.ALL.get(n).name() + ": " + failure))));
  }

  @Test
  void everyKindOfStepSucceeds() {
    assumeTrue(IS_FIXED || COUNT >= MANY, "too few histories to tell");
    assertThat(tally.acceptedSteps()).containsExactlyInAnyOrderElementsOf(Generator.kindsOfStep());
  }

  @Test
  void everyRouteThatWritesIsAStepOrAnException() {
    assumeTrue(IS_FIXED || COUNT >= MANY, "too few histories to tell");
    var uncalled = new TreeSet<>(WritingRoutes.all());
    uncalled.removeAll(tally.acceptedRoutes());
    assertThat(WritingRoutes.EXCEPTIONS.keySet())
        .as("exceptions that are no longer needed")
        .allMatch(pattern -> uncalled.stream().anyMatch(route -> route.matches(pattern)));
    uncalled.removeIf(route -> WritingRoutes.EXCEPTIONS.keySet().stream().anyMatch(route::matches));
    assertThat(uncalled)
        .as("routes that need a step in Generator, or a reason in WritingRoutes")
        .isEmpty();
  }

  @Test
  void everyFieldOfALinkIsGenerated() {
    assertThat(
            ApiDocument.current()
                .root()
                .requiredAt("/components/schemas/LinkEdit/properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !name.equals("alias")))
        .containsExactlyInAnyOrderElementsOf(Generator.fields());
  }

  private Stage.Failure failure(int history) {
    return generated.get(history).orElseThrow();
  }
}
