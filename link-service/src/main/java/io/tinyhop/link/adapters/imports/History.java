package io.tinyhop.link.adapters.imports;

import com.google.common.collect.Iterators;
import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.ShortAddress;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.core.arrivals.PastArrivals;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.link.parts.scratch.ScratchFiles;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.statistics.past.PastVisit;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;

/**
 * One import's past visits. They are sorted in runs on disk, and merged, so any number take the
 * same memory.
 */
final class History implements AutoCloseable {
  private static final int VISITS_A_BATCH = 10_000;
  private static final int CHARACTERS_A_BATCH = 2_000_000;
  private static final int LONGEST_TEXT = 255;

  /** About what a visit adds to the statistics. */
  private static final int BYTES_A_VISIT = 50;

  private static final Instant EARLIEST = Instant.parse("1990-01-01T00:00:00Z");

  private final LinkAddresses addresses;
  private final Drafter drafter;
  private final Progress progress;
  private final Instant now;
  private final FileChannel file = ScratchFiles.open();
  private final List<PastArrivals.Visit> unsorted = new ArrayList<>();
  private final List<Iterator<PastArrivals.Visit>> runs = new ArrayList<>();
  private int characters;
  private long count;
  private long unreadable;

  History(ImportJob.Services services, Drafter drafter, Progress progress) throws IOException {
    this.addresses = services.addresses();
    this.drafter = drafter;
    this.progress = progress;
    this.now = services.clock().instant();
  }

  /** YOURLS logs in UTC, whatever the zone of its links. */
  void add(Cells given) {
    var cells = new Cells(given.row(), given.order(), ZoneOffset.UTC);
    try {
      Instant time =
          cells
              .time(Column.CREATED_AT)
              .filter(at -> at.isAfter(EARLIEST) && at.isBefore(now.plus(Duration.ofDays(1))))
              .orElseThrow(() -> Problem.invalid("time", "is missing"));
      ShortAddress address = ShortAddress.allOf(cells).getFirst();
      String referrer = textOf(cells, Column.REFERRER);
      String country = textOf(cells, Column.COUNTRY).toUpperCase(Locale.ROOT);
      unsorted.add(
          new PastArrivals.Visit(
              addresses.keyOn(
                  drafter.domainOf(address, new ArrayList<>()),
                  LabelRules.cut(address.code(), LONGEST_TEXT)),
              new PastVisit(
                  time.toEpochMilli(),
                  textOf(cells, Column.AGENT),
                  referrer.equals("direct") ? "" : referrer,
                  country.matches("[A-Z]{2}") ? country : "",
                  cells.flag(Column.BOT).orElse(null))));
    } catch (Problem e) {
      unreadable++;
      return;
    }
    count++;
    characters += sizeOf(unsorted.getLast());
    if (characters > CHARACTERS_A_BATCH) {
      writeRun();
    }
  }

  /** Calls {@code pace} with each batch's bytes before it goes in. */
  void bringIn(PastArrivals.Run past, IntConsumer pace) {
    writeRun();
    progress.expectVisits(count);
    long withoutLink = 0;
    for (Iterator<PastArrivals.Visit> sorted = Iterators.mergeSorted(runs, PastArrivals.ORDER);
        sorted.hasNext(); ) {
      List<PastArrivals.Visit> batch = new ArrayList<>();
      for (int size = 0;
          sorted.hasNext() && batch.size() < VISITS_A_BATCH && size < CHARACTERS_A_BATCH;
          size += sizeOf(batch.getLast())) {
        batch.add(sorted.next());
      }
      pace.accept(BYTES_A_VISIT * batch.size());
      PastArrivals.Tally tally = past.add(batch);
      withoutLink += tally.withoutLink();
      progress.countVisits(batch.size(), tally.added());
    }
    if (!past.awaitCounting()) {
      progress.remark(
          "Some visits still wait for counter-worker, and will show once it has counted them.");
    }
    if (withoutLink > 0) {
      progress.remark(
          "Visits left out, as their link did not come in or is not yours: " + withoutLink + ".");
    }
    if (unreadable > 0) {
      progress.remark("Visits left out, as their time or link cannot be read: " + unreadable + ".");
    }
  }

  private void writeRun() {
    if (unsorted.isEmpty()) {
      return;
    }
    unsorted.sort(PastArrivals.ORDER);
    try {
      long start = file.size();
      var out =
          new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
      for (PastArrivals.Visit one : unsorted) {
        PastVisit visit = one.visit();
        out.writeUTF(one.key());
        out.writeLong(visit.timeMillis());
        for (String text :
            List.of(
                visit.agent(),
                visit.referrer(),
                visit.country(),
                Objects.toString(visit.bot(), ""))) {
          out.writeUTF(text);
        }
      }
      out.flush();
      var in =
          new DataInputStream(
              new BufferedInputStream(
                  new BoundedSeekableByteChannelInputStream(start, file.size() - start, file),
                  2048));
      runs.add(Stream.generate(() -> readFrom(in)).limit(unsorted.size()).iterator());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    unsorted.clear();
    characters = 0;
  }

  private static PastArrivals.Visit readFrom(DataInputStream in) {
    try {
      return new PastArrivals.Visit(
          in.readUTF(),
          new PastVisit(
              in.readLong(),
              in.readUTF(),
              in.readUTF(),
              in.readUTF(),
              Cells.flagOf(in.readUTF()).orElse(null)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With what its objects take. */
  private static int sizeOf(PastArrivals.Visit one) {
    return 60 + one.key().length() + one.visit().agent().length() + one.visit().referrer().length();
  }

  private static String textOf(Cells cells, Column column) {
    return LabelRules.cut(
        cells.row().get(column).filter(text -> !text.matches("NULL|\\\\N")).orElse(""),
        LONGEST_TEXT);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
