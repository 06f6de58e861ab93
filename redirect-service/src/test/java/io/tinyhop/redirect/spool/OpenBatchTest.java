package io.tinyhop.redirect.spool;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.batches.BatchFormat;
import io.tinyhop.batches.Click;
import io.tinyhop.batches.ClickBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A killed process leaves its file as it is, so reading the file stands for the kill. */
class OpenBatchTest {
  private static final int SIZE = 64 << 10;

  private final Random random = new Random(1);
  @TempDir Path folder;

  @Test
  void afterEveryClickTheFileHoldsTheBatchThatWouldHaveBeenSent() throws IOException {
    OpenBatch batch = OpenBatch.inFile(folder, SIZE);
    List<ObjectId> ids = new ArrayList<>();
    for (int queue = 0; queue < 5; queue++) {
      batch.begin(queue);
      assertThat(OpenBatch.leftIn(file())).isEmpty();
      List<Click> added = new ArrayList<>();
      while (!batch.isFull()) {
        added.add(click());
        batch.add(added.getLast());

        Parcel left = OpenBatch.leftIn(file()).orElseThrow();
        assertThat(left.queue()).isEqualTo(queue);
        assertThat(left.clicks()).isEqualTo(added.size());
        assertThat(BatchFormat.decode(left.body()).clicks()).isEqualTo(added);
        assertThat(left.body()).isEqualTo(batch.seal().body());
      }
      ids.add(BatchFormat.decode(batch.seal().body()).id());
      batch.clear();
    }
    assertThat(ids).doesNotHaveDuplicates();
    assertThat(OpenBatch.leftIn(file())).isEmpty();
  }

  @Test
  void aDamagedFileGivesTheSameBatchOrNone() throws IOException {
    OpenBatch batch = OpenBatch.inFile(folder, SIZE);
    batch.begin(1);
    Stream.generate(this::click).limit(3).forEach(batch::add);
    ClickBatch whole = BatchFormat.decode(batch.seal().body());
    byte[] sound = Files.readAllBytes(file());
    Path copy = folder.resolve("copy");

    int refused = 0;
    for (int place = 0; place < 200; place++) {
      byte[] damaged = sound.clone();
      damaged[place] ^= (byte) (1 << random.nextInt(8));
      Optional<Parcel> left = OpenBatch.leftIn(Files.write(copy, damaged));
      if (left.isPresent()) {
        assertThat(left.get().queue()).isEqualTo(1);
        assertThat(BatchFormat.decode(left.get().body())).isEqualTo(whole);
      } else {
        refused++;
      }
    }
    assertThat(refused).as("all but the spare checksum's bytes").isEqualTo(196);
    for (int length : new int[] {0, 31, 32, 100}) {
      assertThat(OpenBatch.leftIn(Files.write(copy, Arrays.copyOf(sound, length)))).isEmpty();
    }
  }

  @Test
  void theNextSpoolTakesItInOnce() throws IOException {
    Click click = click();
    try (Spool killed = open()) {
      OpenBatch batch = killed.newBatch(SIZE);
      batch.begin(0);
      batch.add(click);
      killed.newBatch(SIZE);
    }

    for (int opening = 0; opening < 2; opening++) {
      try (Spool next = open()) {
        List<Parcel> waiting = next.peek(9);
        assertThat(waiting).hasSize(1);
        assertThat(BatchFormat.decode(waiting.getFirst().body()).clicks()).containsExactly(click);
        assertThat(folder).isDirectoryNotContaining("glob:**" + OpenBatch.SUFFIX);
      }
    }
  }

  private Spool open() throws IOException {
    return Spool.tryOpen(folder, 1 << 20, dropped -> assertThat(dropped).isZero()).orElseThrow();
  }

  private Path file() throws IOException {
    try (var files = Files.newDirectoryStream(folder, "*" + OpenBatch.SUFFIX)) {
      return files.iterator().next();
    }
  }

  private Click click() {
    return new Click(
        1_800_000_000_000L + random.nextInt(1000),
        new ObjectId(1, random.nextInt(5)),
        text(),
        new ObjectId(2, 2),
        text(),
        text(),
        text(),
        text(),
        random.nextBoolean(),
        random.nextBoolean()
            ? Click.Extras.NONE
            : new Click.Extras(text(), random.nextLong(), text(), text(), text()));
  }

  /** Some are as long as a text can be, in the letters that take most bytes. */
  private String text() {
    String start = Integer.toString(random.nextInt(1000));
    return random.nextInt(4) == 0 ? start + "€".repeat(Click.LONGEST_TEXT) : start;
  }
}
