package io.tinyhop.statistics.series;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.visitors.Breakdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TimelineTest {
  private static byte[] ofFirstRelease() throws IOException {
    return Files.readAllBytes(
        Path.of(
            System.getProperty("tinyhop.checkout"),
            "tests/system/src/test/resources/releases/1.0/statistics.timeline"));
  }

  @Test
  void theFirstReleasesBytesReadRightly() throws IOException {
    Timeline timeline = new Timeline().add(ofFirstRelease());

    assertThat(timeline.slices()).containsOnlyKeys(2_000_000, 2_000_001);
    Slice sum = timeline.sum();
    assertThat(List.of(sum.clicks(), sum.botClicks())).containsExactly(600L, 4L);
    Map.of(
            "referrer",
            "t.co",
            "country",
            "FR",
            "browser",
            "Firefox",
            "system",
            "Linux",
            "device",
            "desktop",
            "link",
            "menu")
        .forEach(
            (facet, name) ->
                assertThat(sum.top(facet))
                    .containsExactly(Map.entry(name, 598L), Map.entry("other", 2L)));
  }

  @Test
  void withNoFurtherFacetTheBytesAreTheFirstReleases() throws IOException {
    assertThat(new Timeline().add(ofFirstRelease()).encode()).isEqualTo(ofFirstRelease());
  }

  @Test
  void aFurtherFacetSurvivesAFoldAndDisturbsNoOther() throws IOException {
    Timeline later = new Timeline().add(ofFirstRelease());
    later.at(2_000_000).count("language", "fr", 300);
    later.at(2_000_000).count("campaign", "spring", 200);

    byte[] folded = new Timeline().add(later.encode()).add(ofFirstRelease()).encode();

    assertThat(folded[0]).as("the version").isEqualTo((byte) 2);
    Slice sum = new Timeline().add(folded).sum();
    assertThat(sum.top("language")).containsExactly(Map.entry("fr", 300L));
    assertThat(sum.top("campaign")).containsExactly(Map.entry("spring", 200L));
    assertThat(sum.topLinks()).startsWith(Map.entry("menu", 1196L));
    assertThat(sum.clicks()).isEqualTo(1200);
  }

  @Property(tries = 100, seed = "1")
  void storingKeepsEveryTotalAndEveryFacetAddsUp(@ForAll long seed, @ForAll List<String> names) {
    Random random = new Random(seed);
    Timeline timeline = new Timeline();
    for (String name : names) {
      long clicks = 1 + random.nextLong(1L << random.nextInt(45));
      Slice slice = timeline.at(random.nextInt(2));
      slice.count(clicks, random.nextInt(300));
      slice.count(Breakdown.REFERRER, name, clicks);
    }

    Slice stored = new Timeline().add(timeline.encode()).sum();

    assertThat(stored.clicks()).isEqualTo(timeline.sum().clicks());
    assertThat(stored.botClicks()).isEqualTo(timeline.sum().botClicks());
    assertThat(stored.top(Breakdown.REFERRER).stream().mapToLong(Map.Entry::getValue).sum())
        .isEqualTo(stored.clicks());
  }

  @Test
  void aMillionReferrersTakeNoMoreRoomThanAHundredAndTheLargestStays() {
    byte[] stored = new Timeline().encode();
    for (int window = 0; window < 100; window++) {
      Timeline timeline = new Timeline().add(stored);
      for (int n = 0; n < 10_000; n++) {
        timeline.at(0).count(Breakdown.REFERRER, window + "-" + n + ".example", 1);
      }
      timeline.at(0).count(Breakdown.REFERRER, "$big.example", 5);
      stored = timeline.encode();
    }

    assertThat(stored).hasSizeLessThan(3000);
    assertThat(new Timeline().add(stored).sum().top(Breakdown.REFERRER))
        .startsWith(Map.entry("$big.example", 500L))
        .endsWith(Map.entry("other", 1_000_000L - 99));
  }
}
