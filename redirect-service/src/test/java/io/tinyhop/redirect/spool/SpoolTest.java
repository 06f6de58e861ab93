package io.tinyhop.redirect.spool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the spool to a model: a queue that may lose its oldest parcels, and says when it does. */
class SpoolTest {
  private static final int QUOTA = 4000;

  enum Step {
    APPEND,
    PEEK,
    CONFIRM,
    CRASH,
    CRASH_IN_APPEND,
    CRASH_IN_CURSOR
  }

  @Provide
  Arbitrary<List<Step>> steps() {
    return Arbitraries.frequency(
            Tuple.of(40, Step.APPEND),
            Tuple.of(5, Step.PEEK),
            Tuple.of(4, Step.CONFIRM),
            Tuple.of(2, Step.CRASH),
            Tuple.of(2, Step.CRASH_IN_APPEND),
            Tuple.of(1, Step.CRASH_IN_CURSOR))
        .list()
        .ofMinSize(50)
        .ofMaxSize(250);
  }

  @Property(tries = 120, seed = "1")
  void itKeepsOrderAndQuotaAndCountsWhatItDropsThroughCrashes(
      @ForAll("steps") List<Step> steps, @ForAll long seed) throws IOException {
    Path folder = Files.createTempDirectory("spool");
    try (Run run = new Run(folder, new Random(seed))) {
      for (Step step : steps) {
        run.take(step);
        assertThat(segments(folder).stream().mapToLong(file -> file.toFile().length()).sum())
            .isLessThanOrEqualTo(QUOTA);
      }
      run.drain();
    } finally {
      org.assertj.core.util.Files.delete(folder.toFile());
    }
  }

  @Test
  void aFullDiskFailsOneAppendAndKeepsWhatWasWritten(@TempDir Path folder) throws IOException {
    assumeTrue(Files.exists(Path.of("/dev/full")), "this system has no /dev/full");
    try (Spool spool =
        open(folder, _ -> org.assertj.core.api.Assertions.fail("nothing may be dropped"))) {
      spool.append(new Parcel(0, 1, new byte[200]));
      Path next =
          Files.createSymbolicLink(
              folder.resolve("0000000000000000002.segment"), Path.of("/dev/full"));

      for (int attempt = 0; attempt < 3; attempt++) {
        assertThatThrownBy(() -> spool.append(new Parcel(0, 2, new byte[200])))
            .isInstanceOf(IOException.class);
      }

      assertThat(segments(folder)).hasSize(2).endsWith(next);
      assertThat(spool.peek(10)).extracting(Parcel::clicks).containsExactly(1);
    }
  }

  @Test
  void memoryDropsItsOldestAndConfirmsOnlyWhatWasSeen() {
    AtomicLong dropped = new AtomicLong();
    MemoryBacklog backlog = new MemoryBacklog(20, dropped::addAndGet);
    backlog.append(new Parcel(0, 1, new byte[10]));
    backlog.append(new Parcel(0, 2, new byte[10]));
    assertThat(backlog.peek(2)).hasSize(2);

    backlog.append(new Parcel(0, 3, new byte[10]));
    backlog.confirm();

    assertThat(dropped).hasValue(1);
    assertThat(backlog.peek(9)).extracting(Parcel::clicks).containsExactly(3);
  }

  private static Spool open(Path folder, LongConsumer dropped) throws IOException {
    return Spool.tryOpen(folder, QUOTA, dropped).orElseThrow();
  }

  private static List<Path> segments(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(Segment.SUFFIX)).sorted().toList();
    }
  }

  /** Every parcel holds one click, so the count of dropped clicks says which parcels are gone. */
  private static final class Run implements AutoCloseable {
    private final Path folder;
    private final Random random;
    private final List<Parcel> appended = new ArrayList<>();
    private Spool spool;
    private int next;
    private int peekedTo;

    Run(Path folder, Random random) throws IOException {
      this.folder = folder;
      this.random = random;
      spool = open(folder, this::dropped);
    }

    private void dropped(long clicks) {
      if (clicks > 0) {
        long onDisk = folderBytes();
        assertThat(onDisk).as("it drops only when nearly full").isGreaterThan(QUOTA * 3 / 4);
      }
      next += (int) clicks;
    }

    private long folderBytes() {
      return Stream.of(folder.toFile().listFiles()).mapToLong(java.io.File::length).sum();
    }

    void take(Step step) throws IOException {
      switch (step) {
        case APPEND -> appended.add(append());
        case PEEK -> peek(1 + random.nextInt(8));
        case CONFIRM -> confirm();
        case CRASH -> restart();
        case CRASH_IN_APPEND -> {
          Parcel torn = append();
          try (FileChannel file =
              FileChannel.open(segments(folder).getLast(), StandardOpenOption.WRITE)) {
            int missing = 1 + random.nextInt(Segment.sizeOf(torn));
            if (random.nextBoolean()) {
              file.truncate(file.size() - missing);
            } else {
              file.write(ByteBuffer.allocate(missing), file.size() - missing);
            }
          }
          restart();
        }
        case CRASH_IN_CURSOR -> {
          Files.write(folder.resolve("cursor"), body(1 + random.nextInt(20)));
          restart();
          // Confirmed parcels may come again, and none that was waiting may be missing.
          int again = spool.peek(Integer.MAX_VALUE).size() - (appended.size() - next);
          assertThat(again).isNotNegative();
          next -= again;
          peek(Integer.MAX_VALUE);
        }
      }
    }

    void drain() throws IOException {
      peek(Integer.MAX_VALUE);
      confirm();
      assertThat(spool.waitingBytes()).isZero();
      assertThat(segments(folder)).hasSizeLessThanOrEqualTo(1);
    }

    private Parcel append() throws IOException {
      Parcel parcel = new Parcel(random.nextInt(256), 1, body(1 + random.nextInt(120)));
      spool.append(parcel);
      return parcel;
    }

    /** With no zero byte, so that zeroing its end always changes it. */
    private byte[] body(int length) {
      byte[] body = new byte[length];
      for (int i = 0; i < length; i++) {
        body[i] = (byte) (1 + random.nextInt(255));
      }
      return body;
    }

    private void peek(int most) throws IOException {
      peekedTo = next + Math.min(most, appended.size() - next);
      assertThat(spool.peek(most).stream().map(Run::describe))
          .containsExactlyElementsOf(
              appended.subList(next, peekedTo).stream().map(Run::describe).toList());
    }

    private void confirm() {
      spool.confirm();
      next = Math.max(next, peekedTo);
    }

    private void restart() throws IOException {
      spool.close();
      spool = open(folder, this::dropped);
      peekedTo = 0;
    }

    private static String describe(Parcel parcel) {
      return parcel.queue() + " " + parcel.clicks() + " " + HexFormat.of().formatHex(parcel.body());
    }

    @Override
    public void close() throws IOException {
      spool.close();
    }
  }
}
