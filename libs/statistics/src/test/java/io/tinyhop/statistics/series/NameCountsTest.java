package io.tinyhop.statistics.series;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class NameCountsTest {
  @Property(tries = 300, seed = "1")
  void itsTopIsThatOfAPlainMap(
      @ForAll List<@IntRange(max = 60) Integer> draws,
      @ForAll @IntRange(min = 1, max = 20) int most) {
    var counts = new NameCounts();
    var merged = new NameCounts();
    Map<String, Long> plain = new HashMap<>();
    for (int n = 0; n < draws.size(); n++) {
      String name = draws.get(n) == 0 ? Slice.OTHER : "name" + draws.get(n);
      (n % 2 == 0 ? counts : merged).add(name, 1 + n % 3);
      plain.merge(name, 1L + n % 3, Long::sum);
    }
    counts.add(merged);

    List<Map.Entry<String, Long>> expected =
        new ArrayList<>(
            plain.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(Slice.OTHER))
                .sorted(Slice.LARGEST_FIRST)
                .limit(most)
                .toList());
    long rest =
        plain.values().stream().mapToLong(Long::longValue).sum()
            - expected.stream().mapToLong(Map.Entry::getValue).sum();
    if (rest > 0) {
      expected.add(Map.entry(Slice.OTHER, rest));
    }
    assertThat(counts.top(most)).isEqualTo(expected);
  }
}
