package io.tinyhop.statistics.series;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.PerLinkStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** One document for each UTC day on which a link or an account had clicks. */
@ApplicationScoped
public class Days implements PanacheMongoRepositoryBase<Days.Day, String>, PerLinkStore {
  /**
   * An ordinary busy day has under half of this. With the longest names it would outgrow a
   * document.
   */
  private static final int LARGEST_DETAIL = 2 << 20;

  private static final int BYTES_A_WRITE = 4 << 20;

  /**
   * A day as three timelines. A reader takes the first two of a whole day, or the third of a day
   * that its range cuts.
   *
   * @param series each quarter's totals
   * @param summary the day's names, as one slice
   * @param detail each quarter's totals and names
   * @param people the day's visitors, as a timeline with no slices
   */
  @MongoEntity(collection = "days")
  public record Day(
      @BsonId String key,
      @Nullable Binary series,
      @Nullable Binary summary,
      @Nullable Binary detail,
      @Nullable Binary people) {

    Timeline addPeopleTo(Timeline timeline) {
      return people == null ? timeline : timeline.add(people.getData());
    }
  }

  /** The keys of the days that a fold wrote, and of those that it was the first to. */
  record Written(Set<String> all, Set<String> created) {}

  Written add(ClientSession transaction, Map<ObjectId, Timeline> timelines) {
    // Written downwards, for the same reason as the counters.
    NavigableMap<String, Timeline> days = new TreeMap<>(Comparator.reverseOrder());
    timelines.forEach(
        (subject, timeline) ->
            timeline
                .slices()
                .forEach(
                    (quarter, slice) ->
                        days.computeIfAbsent(
                                DayKeys.of(subject, quarter / Timeline.QUARTERS_A_DAY),
                                _ -> new Timeline())
                            .at(quarter)
                            .add(slice)));
    timelines.forEach(
        (subject, timeline) ->
            timeline
                .peopleByDay()
                .forEach(
                    (day, people) ->
                        requireNonNull(days.get(DayKeys.of(subject, day)))
                            .peopleOn(day)
                            .add(people)));
    var written = new Written(Set.copyOf(days.keySet()), new HashSet<>());
    if (!days.isEmpty()) {
      try (var stored =
          mongoCollection()
              .find(transaction, Filters.in("_id", written.all()))
              .projection(Projections.include("detail", "people"))
              .sort(Sorts.descending("_id"))
              .cursor()) {
        merge(transaction, days, stored, written.created());
      }
    }
    return written;
  }

  /** Goes down both, and lets go of each day once it is encoded: a stored one can be megabytes. */
  private void merge(
      ClientSession transaction,
      NavigableMap<String, Timeline> days,
      Iterator<Day> stored,
      Set<String> created) {
    List<ReplaceOneModel<Day>> writes = new ArrayList<>();
    long bytes = 0;
    Day next = stored.hasNext() ? stored.next() : null;
    while (!days.isEmpty()) {
      String key = days.firstKey();
      Timeline detail = requireNonNull(days.remove(key));
      if (next != null && next.key().equals(key)) {
        next.addPeopleTo(detail.add(bytesOf(next.detail())));
        next = stored.hasNext() ? stored.next() : null;
      } else {
        created.add(key);
      }
      Day day = dayOf(key, detail);
      writes.add(new ReplaceOneModel<>(Filters.eq(key), day, new ReplaceOptions().upsert(true)));
      bytes += requireNonNull(day.detail()).length();
      if (bytes > BYTES_A_WRITE || days.isEmpty()) {
        mongoCollection().bulkWrite(transaction, writes, new BulkWriteOptions().ordered(false));
        writes.clear();
        bytes = 0;
      }
    }
  }

  /** The days in some ranges of keys, without their detail. */
  void forEachWhole(ClientSession snapshot, List<Bson> ranges, Consumer<Day> visitor) {
    ranges.stream()
        .gather(Gatherers.windowFixed(500))
        .forEach(
            some ->
                mongoCollection()
                    .find(snapshot, Filters.or(some))
                    .hint(Indexes.ascending("_id"))
                    .projection(Projections.exclude("detail"))
                    .batchSize(2000)
                    .forEach(visitor));
  }

  /** The days at the ends of a reading's range, if it cuts them. */
  void readCut(ClientSession snapshot, Collection<ObjectId> subjects, Reading reading) {
    List<String> cut =
        IntStream.of(reading.fromQuarter(), reading.toQuarter())
            .filter(quarter -> quarter % Timeline.QUARTERS_A_DAY != 0)
            .boxed()
            .flatMap(
                quarter ->
                    subjects.stream()
                        .map(subject -> DayKeys.of(subject, quarter / Timeline.QUARTERS_A_DAY)))
            .toList();
    mongoCollection()
        .find(snapshot, Filters.in("_id", cut))
        .batchSize(500)
        .forEach(
            day ->
                reading.addInRange(
                    DayKeys.subjectOf(day.key()),
                    day.addPeopleTo(new Timeline().add(bytesOf(day.detail())))));
  }

  /** Passes on each quarter of some subjects' days, from one read of their totals alone. */
  void readClicks(
      ClientSession snapshot,
      Collection<ObjectId> subjects,
      int firstDay,
      int lastDay,
      Function<ObjectId, Timeline.ClicksVisitor> visitorOf) {
    Map<String, ObjectId> subjectsByKey = new HashMap<>();
    subjects.forEach(
        subject ->
            IntStream.rangeClosed(firstDay, lastDay)
                .forEach(day -> subjectsByKey.put(DayKeys.of(subject, day), subject)));
    mongoCollection()
        .find(snapshot, Filters.in("_id", subjectsByKey.keySet()))
        .projection(Projections.include("series"))
        .batchSize(500)
        .forEach(
            day ->
                Timeline.readClicks(
                    bytesOf(day.series()),
                    visitorOf.apply(requireNonNull(subjectsByKey.get(day.key())))));
  }

  void erase(ClientSession transaction, ObjectId link) {
    mongoCollection().deleteMany(transaction, DayKeys.allOf(List.of(link)));
  }

  @Override
  public void removeOf(List<ObjectId> links) {
    if (!links.isEmpty()) {
      mongoCollection().withTimeout(1, TimeUnit.MINUTES).deleteMany(DayKeys.allOf(links));
    }
  }

  private static Day dayOf(String key, Timeline detail) {
    Timeline series = new Timeline();
    detail
        .slices()
        .forEach((quarter, slice) -> series.at(quarter).count(slice.clicks(), slice.botClicks()));
    Timeline summary = new Timeline();
    summary.at(0).add(detail.sum());
    Timeline people = new Timeline();
    people.peopleByDay().putAll(detail.peopleByDay());
    detail.peopleByDay().clear();
    return new Day(
        key,
        new Binary(series.encode()),
        new Binary(summary.encode()),
        new Binary(fitted(detail)),
        people.peopleByDay().isEmpty() ? null : new Binary(people.encode()));
  }

  /** Each quarter keeps half as many names until the day fits. */
  private static byte[] fitted(Timeline detail) {
    byte[] bytes = detail.encode();
    for (int names = Slice.MOST_NAMES / 2; names > 0 && bytes.length > LARGEST_DETAIL; names /= 2) {
      for (Slice slice : detail.slices().values()) {
        slice.trim(names, names);
      }
      bytes = detail.encode();
    }
    return bytes;
  }

  static byte[] bytesOf(@Nullable Binary field) {
    return requireNonNull(field).getData();
  }
}
