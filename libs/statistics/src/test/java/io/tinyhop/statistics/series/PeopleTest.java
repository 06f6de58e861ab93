package io.tinyhop.statistics.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PeopleTest {

  @Property(tries = 60, seed = "17")
  void howeverTheClicksAreSplitUpFewAreExactAndManyWithinTwoPercent(@ForAll long seed) {
    var random = new Random(seed);
    long[] visitors = random.longs((int) Math.pow(200_000, random.nextDouble())).toArray();
    List<Timeline> windows = Stream.generate(Timeline::new).limit(random.nextInt(1, 9)).toList();
    long[] clicks = new long[Timeline.QUARTERS_A_DAY];
    for (long visitor : visitors) {
      for (int click = random.nextInt(3); click >= 0; click--) {
        int quarter = random.nextInt(clicks.length);
        clicks[quarter]++;
        windows.get(random.nextInt(windows.size())).countVisitor(quarter, visitor);
      }
    }

    var day = new Timeline();
    windows.forEach(window -> day.add(window.encode()));

    byte[] stored = day.encode();
    double counted =
        Arrays.stream(new Timeline().add(stored).peopleOn(0).newByQuarter(clicks)).sum();
    assertThat(counted)
        .isCloseTo(visitors.length, withinPercentage(visitors.length <= 1000 ? 0 : 2));
    assertThat(stored.length).isLessThan(17_000);
  }
}
