package io.tinyhop.statistics.series;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Sixteen past days of a subject in one document, so that a year of many links is a short read. The
 * days stay the truth: a reader takes them wherever there is no block.
 */
@ApplicationScoped
public class Blocks implements PanacheMongoRepositoryBase<Blocks.Block, String>, PerLinkStore {

  static final int DAYS = 16;

  /** The sum of its {@link Days.Day days}, under the key of the first. */
  @MongoEntity(collection = "blocks")
  public record Block(@BsonId String key, Binary series, Binary summary, @Nullable Binary people) {}

  private final Days days;

  Blocks(Days days) {
    this.days = days;
  }

  /** Called in the transaction that has written the days, so that no block is ever out of date. */
  void follow(ClientSession transaction, Days.Written written) {
    int current = startOf(Timeline.quarterOf(System.currentTimeMillis()) / Timeline.QUARTERS_A_DAY);
    Set<String> starts = new TreeSet<>(Comparator.reverseOrder());
    written.all().stream()
        .filter(key -> DayKeys.dayOf(key) < current)
        .forEach(key -> starts.add(blockOf(key, 0)));
    // A subject's first day in a block is when the block before it is made.
    Set<String> before =
        written.created().stream()
            .filter(key -> DayKeys.dayOf(key) >= current)
            .map(key -> DayKeys.of(DayKeys.subjectOf(key), current - DAYS))
            .collect(Collectors.toCollection(HashSet::new));
    // Another worker's clock may be ahead of this one's, and so have made the current block.
    Set<String> early =
        written.all().stream()
            .filter(key -> DayKeys.dayOf(key) >= current)
            .map(key -> blockOf(key, 0))
            .collect(Collectors.toSet());
    mongoCollection()
        .distinct(
            transaction,
            "_id",
            Filters.in("_id", Stream.concat(before.stream(), early.stream()).toList()),
            String.class)
        .forEach(
            existing -> {
              if (!before.remove(existing)) {
                starts.add(existing);
              }
            });
    starts.addAll(before);
    // The days of these are held together, and each can have a few hundred kilobytes of names.
    starts.stream().gather(Gatherers.windowFixed(20)).forEach(some -> make(transaction, some));
  }

  private void make(ClientSession transaction, List<String> starts) {
    Map<String, List<Days.Day>> byBlock = new HashMap<>();
    days.forEachWhole(
        transaction,
        starts.stream().map(start -> DayKeys.between(start, blockOf(start, 1))).toList(),
        day -> byBlock.computeIfAbsent(blockOf(day.key(), 0), _ -> new ArrayList<>()).add(day));
    if (!byBlock.isEmpty()) {
      mongoCollection()
          .bulkWrite(
              transaction,
              byBlock.entrySet().stream()
                  .map(
                      block ->
                          new ReplaceOneModel<>(
                              Filters.eq(block.getKey()),
                              sumOf(block.getKey(), block.getValue()),
                              new ReplaceOptions().upsert(true)))
                  .toList());
    }
  }

  private static Block sumOf(String key, List<Days.Day> days) {
    Timeline series = new Timeline();
    Timeline summary = new Timeline();
    Timeline people = new Timeline();
    for (Days.Day day : days) {
      series.add(Days.bytesOf(day.series()));
      summary.add(Days.bytesOf(day.summary()));
      day.addPeopleTo(people);
    }
    return new Block(
        key,
        new Binary(series.encode()),
        new Binary(summary.encode()),
        new Binary(people.encode()));
  }

  /** Reads the blocks that lie between two days, and returns the ranges of days that they leave. */
  List<Bson> read(
      ClientSession snapshot,
      Collection<ObjectId> subjects,
      int firstDay,
      int endDay,
      Reading reading) {
    Map<ObjectId, Integer> readUntil = new HashMap<>();
    List<Bson> left = new ArrayList<>();
    BiConsumer<ObjectId, Integer> leaveUntil =
        (subject, day) -> {
          int from = readUntil.getOrDefault(subject, firstDay);
          if (from < day) {
            left.add(DayKeys.between(DayKeys.of(subject, from), DayKeys.of(subject, day)));
          }
        };
    if (firstDay + DAYS <= endDay) {
      mongoCollection()
          .find(
              snapshot,
              Filters.or(
                  subjects.stream()
                      .map(
                          subject ->
                              DayKeys.between(
                                  DayKeys.of(subject, firstDay),
                                  DayKeys.of(subject, endDay - DAYS + 1)))
                      .toList()))
          .sort(Sorts.ascending("_id"))
          .batchSize(2000)
          .forEach(
              block -> {
                ObjectId subject = DayKeys.subjectOf(block.key());
                reading.addWhole(
                    subject, block.series().getData(), block.summary().getData(), block.people());
                leaveUntil.accept(subject, DayKeys.dayOf(block.key()));
                readUntil.put(subject, DayKeys.dayOf(block.key()) + DAYS);
              });
    }
    subjects.forEach(subject -> leaveUntil.accept(subject, endDay));
    return left;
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

  private static String blockOf(String dayKey, int blocksLater) {
    return DayKeys.of(
        DayKeys.subjectOf(dayKey), startOf(DayKeys.dayOf(dayKey)) + blocksLater * DAYS);
  }

  private static int startOf(int day) {
    return day - day % DAYS;
  }
}
