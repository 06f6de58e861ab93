package io.tinyhop.statistics.series;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.mongodb.client.ClientSession;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.Counters;
import io.tinyhop.stores.Digests;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.bson.types.ObjectId;

/**
 * Keeps the statistics of a subject: a link, or an account's share of one queue.
 *
 * <p>A window costs a subject one write, which raises its totals and appends the window's timeline
 * to its counter. Now and then those timelines are folded into the days.
 */
@Singleton
public class Statistics {
  /** The average size that appended timelines reach. Chance picks when, so no read is needed. */
  private static final int BYTES_BETWEEN_FOLDS = 2048;

  public static final int MOST_QUEUES = 256;

  /** A slice takes over a kilobyte, and a backlog can have one for each of its clicks. */
  private static final int MOST_SLICES_HELD = 10_000;

  /** Few enough that a fold's garbage dies young. A busy link's day takes 100 KB as objects. */
  private static final int MOST_SUBJECTS_HELD = 150;

  private static final int SUBJECTS_A_SNAPSHOT = 256;

  private final Counters counters;
  private final Days days;
  private final Transactions transactions;
  private final Blocks blocks;

  Statistics(Counters counters, Days days, Transactions transactions, Blocks blocks) {
    this.blocks = blocks;
    this.counters = counters;
    this.days = days;
    this.transactions = transactions;
  }

  /** An account has a subject for each queue, so that two workers never write one document. */
  public static ObjectId subjectOf(ObjectId account, int queue) {
    return new ObjectId(
        Arrays.copyOf(Digests.of("SHA-256", account.toHexString() + "/" + queue), 12));
  }

  public static List<ObjectId> subjectsOf(ObjectId account) {
    return IntStream.range(0, MOST_QUEUES).mapToObj(queue -> subjectOf(account, queue)).toList();
  }

  /** Asks for one subject's timeline at a time, so that they need not all be in memory. */
  public void add(
      ClientSession transaction, List<ObjectId> subjects, Function<ObjectId, Timeline> timelineOf) {
    List<Counters.Addition> additions = new ArrayList<>(subjects.size());
    Map<ObjectId, Timeline> folding = new HashMap<>();
    int slicesHeld = 0;
    for (ObjectId subject : subjects) {
      Timeline timeline = timelineOf.apply(subject);
      byte[] encoded = timeline.encode();
      boolean fold = ThreadLocalRandom.current().nextInt(BYTES_BETWEEN_FOLDS) < encoded.length;
      // Summed first, as a fold adds to the timeline what its counter has counted already.
      Collection<Slice> slices = timeline.slices().values();
      ClickCount count =
          new ClickCount(
              slices.stream().mapToLong(Slice::clicks).sum(),
              slices.stream().mapToLong(Slice::botClicks).sum());
      additions.add(new Counters.Addition(subject, count, fold ? null : new Binary(encoded)));
      if (fold) {
        folding.put(subject, timeline);
        slicesHeld += timeline.slices().size();
      }
      if (slicesHeld > MOST_SLICES_HELD || folding.size() >= MOST_SUBJECTS_HELD) {
        fold(transaction, folding);
        slicesHeld = 0;
      }
    }
    fold(transaction, folding);
    counters.add(transaction, additions);
  }

  /**
   * For past visits that are about to be added. A total that was imported as a number had them
   * already.
   */
  public void makeRoomFor(ClientSession transaction, Map<ObjectId, ClickCount> visits) {
    Map<ObjectId, ClickCount> before = new HashMap<>();
    Map<ObjectId, ClickCount> timed = new HashMap<>();
    for (Counters.Counter counter : counters.of(transaction, visits.keySet())) {
      ClickCount untimed = counter.untimed();
      if (untimed == null) {
        before.put(counter.link(), new ClickCount(counter.clicks(), counter.botClicks()));
        timed.put(
            counter.link(),
            requireNonNullElse(counter.unfolded(), List.<Binary>of()).stream()
                .map(Statistics::countIn)
                .reduce(ClickCount.NONE, ClickCount::plus));
      } else if (!untimed.equals(ClickCount.NONE)) {
        before.put(counter.link(), untimed);
      }
    }
    days.forEachWhole(
        transaction,
        timed.keySet().stream().map(link -> DayKeys.allOf(List.of(link))).toList(),
        day ->
            timed.merge(
                DayKeys.subjectOf(day.key()),
                countIn(requireNonNull(day.series())),
                ClickCount::plus));
    timed.forEach((link, count) -> before.merge(link, count, ClickCount::without));
    counters.lowerUntimed(
        transaction,
        before,
        Maps.transformEntries(
            before, (link, untimed) -> untimed.without(requireNonNull(visits.get(link)))));
  }

  /** Returns the totals that the link had. */
  public ClickCount erase(ClientSession transaction, ObjectId link) {
    ClickCount had = counters.reset(transaction, link);
    days.erase(transaction, link);
    blocks.erase(transaction, link);
    return had;
  }

  private static ClickCount countIn(Binary timeline) {
    Slice sum = new Timeline().add(timeline.getData()).sum();
    return new ClickCount(sum.clicks(), sum.botClicks());
  }

  /** Writes the timelines to the days, with what their counters hold, and forgets them. */
  private void fold(ClientSession transaction, Map<ObjectId, Timeline> timelines) {
    if (!timelines.isEmpty()) {
      counters
          .unfoldedOf(transaction, timelines.keySet())
          .forEach(
              (subject, earlier) ->
                  earlier.forEach(
                      part -> requireNonNull(timelines.get(subject)).add(part.getData())));
      blocks.follow(transaction, days.add(transaction, timelines));
      timelines.clear();
    }
  }

  /**
   * Each subject from one snapshot, so that a fold at the same moment neither hides a click nor
   * doubles it.
   */
  public Reading read(List<ObjectId> subjects, int fromQuarter, int toQuarter) {
    Reading reading = new Reading(fromQuarter, toQuarter);
    subjects.stream()
        .gather(Gatherers.windowFixed(SUBJECTS_A_SNAPSHOT))
        .forEach(
            some ->
                transactions.readOnce(
                    Duration.ofSeconds(10), snapshot -> read(snapshot, some, reading)));
    return reading;
  }

  private void read(ClientSession snapshot, List<ObjectId> subjects, Reading reading) {
    Map<ObjectId, List<Binary>> unfolded = counters.unfoldedOf(snapshot, subjects);
    if (unfolded.isEmpty()) {
      return;
    }
    unfolded.forEach(
        (subject, parts) ->
            parts.forEach(part -> reading.addInRange(subject, new Timeline().add(part.getData()))));
    List<Bson> left =
        blocks.read(
            snapshot,
            unfolded.keySet(),
            Math.ceilDiv(reading.fromQuarter(), Timeline.QUARTERS_A_DAY),
            reading.toQuarter() / Timeline.QUARTERS_A_DAY,
            reading);
    days.forEachWhole(
        snapshot,
        left,
        day ->
            reading.addWhole(
                DayKeys.subjectOf(day.key()),
                Days.bytesOf(day.series()),
                Days.bytesOf(day.summary()),
                day.people()));
    days.readCut(snapshot, unfolded.keySet(), reading);
  }

  /**
   * Each subject's clicks by people in the periods that start at some quarters, the last of them
   * open-ended.
   */
  public Map<ObjectId, long[]> clicksOfEach(
      List<ObjectId> subjects, int[] starts, int lastQuarter) {
    return transactions.run(
        Duration.ofSeconds(2),
        snapshot -> {
          Map<ObjectId, long[]> clicks = new HashMap<>();
          subjects.forEach(subject -> clicks.put(subject, new long[starts.length]));
          Function<ObjectId, Timeline.ClicksVisitor> adderOf =
              subject ->
                  (quarter, more) -> {
                    int found = Arrays.binarySearch(starts, quarter);
                    if (found != -1) {
                      requireNonNull(clicks.get(subject))[found >= 0 ? found : -found - 2] += more;
                    }
                  };
          Map<ObjectId, List<Binary>> unfolded = counters.unfoldedOf(snapshot, subjects);
          unfolded.forEach(
              (subject, parts) ->
                  parts.forEach(
                      part ->
                          new Timeline()
                              .add(part.getData())
                              .slices()
                              .forEach(
                                  (quarter, slice) ->
                                      adderOf.apply(subject).visit(quarter, slice.clicks()))));
          days.readClicks(
              snapshot,
              unfolded.keySet(),
              starts[0] / Timeline.QUARTERS_A_DAY,
              lastQuarter / Timeline.QUARTERS_A_DAY,
              adderOf);
          return clicks;
        });
  }
}
