package io.tinyhop.counts.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TimelineTest {
  @Property(tries = 100, seed = "1")
  void storingKeepsEveryTotalAndEveryFacetAddsUp(@ForAll long seed, @ForAll List<String> names) {
    Random random = new Random(seed);
    Timeline timeline = new Timeline();
    for (String name : names) {
      long clicks = 1 + random.nextLong(1L << random.nextInt(45));
      Slice slice = timeline.at(random.nextInt(2));
      slice.count(clicks, random.nextInt(300));
      slice.count(Facet.REFERRER, name, clicks);
    }

    Slice stored = new Timeline().add(timeline.encode()).sum();

    assertThat(stored.clicks()).isEqualTo(timeline.sum().clicks());
    assertThat(stored.botClicks()).isEqualTo(timeline.sum().botClicks());
    assertThat(stored.top(Facet.REFERRER).stream().mapToLong(Map.Entry::getValue).sum())
        .isEqualTo(stored.clicks());
  }

  @Test
  void aMillionReferrersTakeNoMoreRoomThanAHundredAndTheLargestStays() {
    byte[] stored = new Timeline().encode();
    for (int window = 0; window < 100; window++) {
      Timeline timeline = new Timeline().add(stored);
      for (int n = 0; n < 10_000; n++) {
        timeline.at(0).count(Facet.REFERRER, window + "-" + n + ".example", 1);
      }
      timeline.at(0).count(Facet.REFERRER, "$big.example", 5);
      stored = timeline.encode();
    }

    assertThat(stored).hasSizeLessThan(3000);
    assertThat(new Timeline().add(stored).sum().top(Facet.REFERRER))
        .startsWith(Map.entry("$big.example", 500L))
        .endsWith(Map.entry("other", 1_000_000L - 99));
  }
}
