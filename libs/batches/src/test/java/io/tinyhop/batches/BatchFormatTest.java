package io.tinyhop.batches;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

class BatchFormatTest {
  @Provide
  Arbitrary<ClickBatch> batches() {
    Arbitrary<ObjectId> ids = Arbitraries.integers().between(0, 30).map(n -> new ObjectId(n, n));
    Arbitrary<String> texts =
        Arbitraries.oneOf(Arbitraries.of("", "curl/8"), Arbitraries.strings().ofMaxLength(600));
    return Combinators.combine(
            Arbitraries.longs(), ids, ids, texts, texts, texts, Arbitraries.of(true, false))
        .as(
            (time, link, owner, agent, referrer, other, prefetch) ->
                new Click(
                    time, link, "a" + other, owner, agent, referrer, other, "c" + other, prefetch))
        .list()
        .ofMaxSize(40)
        .map(clicks -> new ClickBatch(new ObjectId(), clicks));
  }

  @Property(tries = 200, seed = "1")
  void aBatchComesBackAsItWas(@ForAll("batches") ClickBatch batch) throws IOException {
    assertThat(BatchFormat.decode(BatchFormat.encode(batch))).isEqualTo(batch);
  }

  @Property(tries = 200, seed = "2")
  void aBatchCutShortIsRefused(@ForAll("batches") ClickBatch batch, @ForAll int place) {
    byte[] bytes = BatchFormat.encode(batch);
    byte[] cut = Arrays.copyOf(bytes, Math.floorMod(place, bytes.length));
    assertThatThrownBy(() -> BatchFormat.decode(cut)).isInstanceOf(IOException.class);
  }

  @Test
  void theLargestBatchOfDistinctValuesFits() throws IOException {
    List<Click> clicks =
        IntStream.range(0, ClickBatch.LARGEST)
            .mapToObj(
                n ->
                    new Click(
                        n,
                        new ObjectId(),
                        "l" + n,
                        new ObjectId(),
                        "a" + n,
                        "r" + n,
                        "n" + n,
                        "c" + n,
                        false))
            .toList();
    assertThat(
            BatchFormat.decode(BatchFormat.encode(new ClickBatch(new ObjectId(), clicks))).clicks())
        .isEqualTo(clicks);
  }

  @Property(tries = 100, seed = "3")
  void extrasComeBackAndFollowWhatRelease1Reads(
      @ForAll("batches") ClickBatch plain, @ForAll long visitor) throws IOException {
    var batch =
        new ClickBatch(
            plain.id(),
            plain.clicks().stream()
                .map(
                    click ->
                        click.with(
                            new Click.Extras(click.referrer(), visitor, click.agent(), "mail", "")))
                .toList());
    byte[] bytes = BatchFormat.encode(batch);

    assertThat(BatchFormat.decode(bytes)).isEqualTo(batch);
    assertThat(bytes).startsWith(BatchFormat.encode(plain));
  }
}
