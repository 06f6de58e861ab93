package io.tinyhop.clicklog;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import io.tinyhop.visitors.Breakdown;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.bson.types.ObjectId;

class LineFormatTest {
  @Property(seed = "1", tries = 500)
  void aPartWithoutALinksClicksKeepsItsLengthAndEveryOtherLine(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 300) int size,
      @ForAll @IntRange(min = 1, max = 300) int links) {
    var random = new Random(seed);
    List<LoggedClick> clicks =
        IntStream.range(0, size)
            .mapToObj(
                n -> {
                  int link = random.nextInt(links);
                  return new LoggedClick(
                      n * (seed & 15),
                      new ObjectId(1, link),
                      "é" + link,
                      new Visitor(
                          false,
                          Collections.nCopies(Breakdown.ALL.size(), "n" + random.nextInt(3))),
                      0);
                })
            .toList();
    byte[] part = LineFormat.encode(clicks);
    String erased = clicks.get(random.nextInt(size)).link().toHexString();
    Predicate<LogLine> isErased = line -> line.link().equals(erased);

    byte[] left = LineFormat.without(part, isErased).orElseThrow();

    assertThat(left).hasSameSizeAs(part);
    List<LogLine> kept = LineFormat.decode(part).stream().filter(isErased.negate()).toList();
    assertThat(LineFormat.decode(Bytes.concat(left, left)))
        .as("within an object")
        .isEqualTo(Stream.concat(kept.stream(), kept.stream()).toList());
    assertThat(LineFormat.without(left, isErased)).isEmpty();
  }
}
