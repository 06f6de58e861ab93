package io.tinyhop.statistics.past;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bson.types.ObjectId;

class ImportedPastsTest {
  /**
   * Dumps of one growing log, whose start may have been pruned, come in any order and may break
   * off.
   */
  @Property(tries = 1000, seed = "25")
  void eachVisitComesInOnceHoweverOftenItIsOffered(@ForAll long seed) {
    var random = new Random(seed);
    List<Long> log = random.longs(60, 0, 25).sorted().boxed().toList();
    var past = ImportedPasts.Past.none(new ObjectId());
    List<Long> counted = new ArrayList<>();
    Set<Integer> offered = new TreeSet<>();

    for (int dump = 0; dump < 6; dump++) {
      var importId = new ObjectId();
      int from = log.indexOf(log.get(random.nextInt(log.size())));
      int end = from + 1 + random.nextInt(log.size() - from);
      while (from < end) {
        int to = Math.min(end, from + 1 + random.nextInt(10));
        IntStream.range(from, to).forEach(offered::add);
        past =
            past.with(
                importId,
                log.subList(from, to).stream()
                    .map(time -> new PastVisit(time, "", "", "", null))
                    .toList(),
                visit -> counted.add(visit.timeMillis()));
        from = to;
      }
    }

    assertThat(counted)
        .containsExactlyInAnyOrderElementsOf(offered.stream().map(log::get).toList());
  }
}
