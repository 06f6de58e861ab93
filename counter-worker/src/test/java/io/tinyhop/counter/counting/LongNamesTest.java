package io.tinyhop.counter.counting;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.ResourceArg;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.statistics.series.Slice;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.statistics.series.Timeline;
import io.tinyhop.stores.Transactions;
import io.tinyhop.testing.StoreSettings;
import io.tinyhop.visitors.Breakdown;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

/**
 * Visitors choose the names in a breakdown, and a window holds the clicks of other accounts too.
 */
@QuarkusTest
@QuarkusTestResource(
    value = StoreSettings.class,
    initArgs = @ResourceArg(name = "rabbitmq", value = "true"))
class LongNamesTest {
  private static final int QUARTERS = 96;
  private static final List<Breakdown> FACETS =
      List.of(
          Breakdown.REFERRER,
          Breakdown.SOURCE,
          Breakdown.MEDIUM,
          Breakdown.CAMPAIGN,
          Breakdown.DESTINATION);

  @Inject Statistics statistics;
  @Inject Transactions transactions;

  /** As they come, these names are more than MongoDB's largest document. */
  @Test
  void aDayOfTheLongestNamesIsStoredAndAddsUp() {
    ObjectId link = new ObjectId();
    int midnight = Timeline.quarterOf(Instant.parse("2026-03-01T00:00:00Z").toEpochMilli());
    var day = new Timeline();
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
      Slice slice = day.at(midnight + quarter);
      slice.count(150, 0);
      for (Breakdown facet : FACETS) {
        slice.count(facet, "usual", 50);
        for (int n = 0; n < 100; n++) {
          slice.count(
              facet, quarter + "-" + n + "字".repeat(facet == Breakdown.DESTINATION ? 500 : 90), 1);
        }
      }
    }

    transactions.run(
        Duration.ofSeconds(30),
        transaction -> {
          statistics.add(transaction, List.of(link), _ -> day);
          return link;
        });

    for (int skipped : List.of(0, 1)) {
      Slice total = statistics.read(List.of(link), midnight + skipped, midnight + QUARTERS).total();
      assertThat(total.clicks()).isEqualTo(150L * (QUARTERS - skipped));
      for (Breakdown facet : FACETS) {
        assertThat(total.top(facet).getFirst())
            .isEqualTo(Map.entry("usual", 50L * (QUARTERS - skipped)));
        assertThat(total.top(facet).stream().mapToLong(Map.Entry::getValue).sum())
            .isEqualTo(total.clicks());
      }
    }
  }
}
