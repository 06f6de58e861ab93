package io.tinyhop.counter.counting;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import io.tinyhop.batches.Click;
import io.tinyhop.batches.ClickBatch;
import io.tinyhop.clicklog.Erasures;
import io.tinyhop.clicklog.LoggedClick;
import io.tinyhop.clicklog.Visitor;
import io.tinyhop.counter.counting.ClickRows.LinkClicks;
import io.tinyhop.counter.visitors.Visitors;
import io.tinyhop.statistics.series.Slice;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.statistics.series.Timeline;
import io.tinyhop.visitors.Breakdown;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Some clicks, sorted by link and by account, with their visitors described. */
final class Tally {
  private final Visitors visitors;
  private final int queue;
  private final ClickRows rows = new ClickRows();
  private final Map<ObjectId, LinkClicks> byLink = new HashMap<>();
  private final Map<ObjectId, RowNumbers> byAccount = new HashMap<>();

  private List<ObjectId> sortedLinks = List.of();

  Tally(Visitors visitors, int queue) {
    this.visitors = visitors;
    this.queue = queue;
  }

  void add(ClickBatch batch) {
    // Described first, so that a failure leaves no part of the batch in the sums.
    Iterator<Visitor> described = batch.clicks().stream().map(visitors::of).toList().iterator();
    batch.clicks().forEach(click -> add(click, described.next()));
  }

  void add(Click click, Visitor visitor) {
    LinkClicks link =
        byLink.computeIfAbsent(click.link(), id -> new LinkClicks(id, click.address()));
    byAccount
        .computeIfAbsent(click.owner(), _ -> new RowNumbers())
        .add(rows.add(link, click.timeMillis(), visitor, click.extras().visitor()));
  }

  int links() {
    return byLink.size();
  }

  long clicks() {
    return rows.size();
  }

  /** In the order of time. */
  Map<ObjectId, Iterable<LoggedClick>> byAccount(Erasures.Erased erased) {
    Map<ObjectId, Iterable<LoggedClick>> sorted = new HashMap<>();
    byAccount.forEach(
        (account, numbers) ->
            sorted.put(
                account,
                () ->
                    numbers
                        .byTime(rows)
                        .filter(row -> !rows.isAmong(erased, row))
                        .mapToObj(rows::get)
                        .iterator()));
    return sorted;
  }

  /** In the order of their ids. Null comes before them all. */
  List<ObjectId> linksAfter(@Nullable ObjectId link) {
    if (sortedLinks.size() != byLink.size()) {
      sortedLinks = byLink.keySet().stream().sorted().toList();
    }
    int place = link == null ? -1 : Collections.binarySearch(sortedLinks, link);
    return sortedLinks.subList(Math.abs(place + 1), sortedLinks.size());
  }

  /** An account's figures keep the clicks that are erased. */
  void addTo(
      Statistics statistics,
      ClientSession transaction,
      List<ObjectId> links,
      boolean withAccounts,
      Erasures.Erased erased) {
    Map<ObjectId, Supplier<Timeline>> bySubject = new LinkedHashMap<>();
    for (ObjectId link : links) {
      bySubject.put(
          link,
          () ->
              timelineOf(
                  IntStream.iterate(
                          requireNonNull(byLink.get(link)).last, row -> row >= 0, rows::before)
                      .filter(row -> !rows.isAmong(erased, row)),
                  false));
    }
    if (withAccounts) {
      byAccount.forEach(
          (account, numbers) ->
              bySubject.put(
                  Statistics.subjectOf(account, queue), () -> timelineOf(numbers.all(), true)));
    }
    statistics.add(
        transaction,
        List.copyOf(bySubject.keySet()),
        subject -> requireNonNull(bySubject.get(subject)).get());
  }

  private Timeline timelineOf(IntStream numbers, boolean ofAccount) {
    Timeline timeline = new Timeline();
    numbers.forEach(
        number -> {
          LoggedClick click = rows.get(number);
          int quarter = Timeline.quarterOf(click.timeMillis());
          Slice slice = timeline.at(quarter);
          if (click.visitor().bot()) {
            slice.count(0, 1);
            return;
          }
          slice.count(1, 0);
          for (Breakdown breakdown : Breakdown.ALL) {
            String name = click.visitor().in(breakdown);
            if (!name.isEmpty() && (!ofAccount || breakdown.spansLinks())) {
              slice.count(breakdown, name, 1);
            }
          }
          if (click.person() != 0) {
            timeline.countVisitor(quarter, click.person());
          }
          if (ofAccount) {
            slice.countLink(click.address(), 1);
          }
        });
    return timeline;
  }

  private static final class RowNumbers {
    private int[] numbers = new int[2];
    private int size;

    void add(int number) {
      if (size == numbers.length) {
        numbers = Arrays.copyOf(numbers, 2 * size);
      }
      numbers[size++] = number;
    }

    IntStream all() {
      return Arrays.stream(numbers, 0, size);
    }

    /** One replica's clicks come in order already. */
    IntStream byTime(ClickRows rows) {
      return IntStream.range(1, size)
              .allMatch(i -> rows.timeOf(numbers[i - 1]) <= rows.timeOf(numbers[i]))
          ? all()
          : all()
              .boxed()
              .sorted(Comparator.comparingLong(rows::timeOf))
              .mapToInt(Integer::intValue);
    }
  }
}
