package io.tinyhop.statistics.series;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The statistics of a range of quarters, from the first up to but not including the second. */
public final class Reading {

  /**
   * The visitors who were new in each quarter, and the quarters that have clicks from before
   * visitors were counted.
   */
  public record Visitors(Map<Integer, Double> newByQuarter, Set<Integer> uncounted) {}

  /**
   * Visitors choose the names, so a sum of many days or links could have any number. The small ones
   * give way.
   */
  private static final int NAMES_KEPT = 10 * Slice.MOST_NAMES;

  private final int fromQuarter;
  private final int toQuarter;

  /** The summaries, as one slice, and the people. */
  private final Timeline sums = new Timeline();

  /** Whole days, also where the range cuts them. */
  private final Map<Integer, long[]> clicksByDay = new HashMap<>();

  private final Map<ObjectId, Long> clicksBySubject = new HashMap<>();

  Reading(int fromQuarter, int toQuarter) {
    this.fromQuarter = fromQuarter;
    this.toQuarter = toQuarter;
  }

  public int fromQuarter() {
    return fromQuarter;
  }

  public int toQuarter() {
    return toQuarter;
  }

  public Slice total() {
    return sums.at(0);
  }

  public Map<ObjectId, Long> clicksBySubject() {
    return clicksBySubject;
  }

  public Map<Integer, Long> clicksByQuarter() {
    Map<Integer, Long> clicks = new HashMap<>();
    clicksByDay.forEach(
        (day, counts) ->
            forEachClicked(day, counts, (quarter, place) -> clicks.put(quarter, counts[place])));
    return clicks;
  }

  public Visitors visitors() {
    var visitors = new Visitors(new HashMap<>(), new HashSet<>());
    clicksByDay.forEach(
        (day, counts) -> {
          People people = sums.peopleOn(day);
          double[] firsts = people.newByQuarter(counts);
          boolean isWhole = people.clicks() >= Arrays.stream(counts).sum();
          forEachClicked(
              day,
              counts,
              (quarter, place) -> {
                visitors.newByQuarter().put(quarter, firsts[place]);
                if (!isWhole) {
                  visitors.uncounted().add(quarter);
                }
              });
        });
    return visitors;
  }

  private void forEachClicked(
      int day, long[] counts, BiConsumer<Integer, Integer> quarterAndPlace) {
    for (int place = 0; place < counts.length; place++) {
      int quarter = day * Timeline.QUARTERS_A_DAY + place;
      if (counts[place] > 0 && quarter >= fromQuarter && quarter < toQuarter) {
        quarterAndPlace.accept(quarter, place);
      }
    }
  }

  /** For a day or a block that lies in the range. */
  void addWhole(ObjectId subject, byte[] series, byte[] summary, @Nullable Binary people) {
    long before = total().clicks();
    sums.add(summary);
    total().trim(2 * NAMES_KEPT, NAMES_KEPT);
    if (people != null) {
      sums.add(people.getData());
    }
    Timeline.readClicks(series, this::addToSeries);
    clicksBySubject.merge(subject, total().clicks() - before, Long::sum);
  }

  void addInRange(ObjectId subject, Timeline detail) {
    detail
        .slices()
        .forEach(
            (quarter, slice) -> {
              addToSeries(quarter, slice.clicks());
              if (quarter >= fromQuarter && quarter < toQuarter) {
                total().add(slice);
                total().trim(2 * NAMES_KEPT, NAMES_KEPT);
                clicksBySubject.merge(subject, slice.clicks(), Long::sum);
              }
            });
    detail.peopleByDay().forEach((day, people) -> sums.peopleOn(day).add(people));
  }

  private void addToSeries(int quarter, long clicks) {
    clicksByDay
            .computeIfAbsent(
                quarter / Timeline.QUARTERS_A_DAY, _ -> new long[Timeline.QUARTERS_A_DAY])[
            quarter % Timeline.QUARTERS_A_DAY] +=
        clicks;
  }
}
