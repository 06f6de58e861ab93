package io.tinyhop.clicklog;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.tinyhop.limits.AccountBudgets;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Reads an account's clicks in order, from wherever each part is now. */
@Singleton
public class LogReader {
  private static final int PARTS_A_QUERY = 200;

  /** Room to number the most clicks that a part can have. */
  private static final int RANK_BITS = 13;

  /** A click's place in the log. No two are equal, so a page can start right after one. */
  public record Position(Instant time, ObjectId part, int rank) implements Comparable<Position> {
    private static final Comparator<Position> ORDER =
        Comparator.comparing(Position::time)
            .thenComparing(Position::part)
            .thenComparingInt(Position::rank);

    @Override
    public int compareTo(Position other) {
      return ORDER.compare(this, other);
    }
  }

  /** A click, and where it stands. */
  public record Entry(Position position, LogLine click) {}

  /** An account's clicks from one time until just before another, or only one link's. */
  public record Query(
      ObjectId account,
      Optional<ObjectId> link,
      Instant from,
      Instant to,
      Optional<Position> after) {}

  private final LogSettings settings;
  private final LogParts parts;
  private final RemoteStore remote;
  private final AccountBudgets budgets;
  private final Erasures erasures;

  LogReader(
      LogSettings settings,
      LogParts parts,
      RemoteStore remote,
      AccountBudgets budgets,
      Erasures erasures) {
    this.erasures = erasures;
    this.settings = settings;
    this.parts = parts;
    this.remote = remote;
    this.budgets = budgets;
  }

  /** Lazy: it holds only the parts that overlap the moment that it has reached. */
  public Stream<Entry> read(Query query) {
    return streamOf(new Merge(query)::next);
  }

  /** As {@link #read}, newest first. The query's {@code after} is then a later click. */
  public Stream<Entry> readBackwards(Query query) {
    return streamOf(new BackwardMerge(query)::next);
  }

  private Stream<Entry> streamOf(Supplier<Optional<Entry>> next) {
    Erasures.Erased erased = erasures.unfinished();
    return Stream.generate(next)
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .filter(entry -> !erased.covers(entry.click()));
  }

  private List<Entry> entriesOf(LogPart part, Query query, Comparator<Position> order) {
    if (part.writtenAt().isBefore(settings.oldestKept())
        || query.link().filter(link -> !LinkFilter.mayHold(part.links(), link)).isPresent()) {
      return List.of();
    }
    String link = query.link().map(ObjectId::toHexString).orElse(null);
    List<LogLine> lines = linesOf(part);
    List<Entry> entries = new ArrayList<>();
    Multiset<Position> alike = HashMultiset.create();
    for (LogLine line : lines) {
      // Not the line's number, which the erasure of another link's clicks would move under a
      // cursor.
      int ofLink = (line.link().hashCode() << RANK_BITS) & Integer.MAX_VALUE;
      Position position =
          new Position(
              line.time(),
              part.id(),
              ofLink + alike.add(new Position(line.time(), part.id(), ofLink), 1));
      if ((link == null || link.equals(line.link()))
          && !line.time().isBefore(query.from())
          && line.time().isBefore(query.to())
          && query.after().map(after -> order.compare(position, after) > 0).orElse(true)) {
        entries.add(new Entry(position, line));
      }
    }
    return entries;
  }

  private List<LogLine> linesOf(LogPart listed) {
    LogPart part = parts.findById(listed.id());
    if (part == null) {
      return List.of(); // It has reached the end of its life since it was listed.
    } else if (part.body() != null) {
      return LineFormat.decode(part.body().getData());
    }
    LogPart.Copy copy = part.batch() == null ? part.single() : part.batch();
    if (copy == null) {
      return List.of();
    }
    String account = part.account().toHexString();
    budgets.check(budgets.remoteReads(), account);
    byte[] body = remote.get(copy, part.bytes());
    budgets.pace(budgets.remoteReads(), account, body.length);
    return LineFormat.decode(body);
  }

  private final class Merge {
    private final Query query;
    private final Instant from;

    private final Deque<LogPart> unopened = new ArrayDeque<>();
    private final PriorityQueue<Entry> open =
        new PriorityQueue<>(Comparator.comparing(Entry::position));
    private @Nullable LogPart lastListed;
    private boolean allListed;

    Merge(Query query) {
      this.query = query;
      this.from =
          query.after().map(Position::time).filter(query.from()::isBefore).orElse(query.from());
    }

    Optional<Entry> next() {
      // A part must be open before any click that is not older than its first goes out.
      while (hasUnopened()
          && (open.isEmpty()
              || !unopened.getFirst().first().isAfter(open.element().position().time()))) {
        open.addAll(entriesOf(unopened.removeFirst(), query, Comparator.naturalOrder()));
      }
      return Optional.ofNullable(open.poll());
    }

    private boolean hasUnopened() {
      if (unopened.isEmpty() && !allListed) {
        unopened.addAll(
            parts.touching(query.account(), from, query.to(), lastListed, PARTS_A_QUERY));
        allListed = unopened.size() < PARTS_A_QUERY;
        lastListed = unopened.peekLast();
      }
      return !unopened.isEmpty();
    }
  }

  /**
   * Parts are listed by their first click and needed by their last, which is in the same minute.
   */
  private final class BackwardMerge {
    private final Query query;
    private final Instant through;
    private final PriorityQueue<LogPart> unopened =
        new PriorityQueue<>(Comparator.comparing(LogPart::last).reversed());
    private final PriorityQueue<Entry> open =
        new PriorityQueue<>(Comparator.comparing(Entry::position).reversed());
    private @Nullable LogPart lastListed;

    /** Every click of a part that is not listed yet is before this. */
    private Instant horizon = Instant.MAX;

    BackwardMerge(Query query) {
      this.query = query;
      through = query.after().map(Position::time).filter(query.to()::isAfter).orElse(query.to());
    }

    Optional<Entry> next() {
      while (true) {
        Instant ready = open.isEmpty() ? Instant.MIN : open.element().position().time();
        Instant waiting = unopened.isEmpty() ? Instant.MIN : unopened.element().last();
        if (ready.isBefore(horizon) && waiting.isBefore(horizon)) {
          listMore();
        } else if (!unopened.isEmpty() && !waiting.isBefore(ready)) {
          open.addAll(entriesOf(unopened.remove(), query, Comparator.reverseOrder()));
        } else {
          return Optional.ofNullable(open.poll());
        }
      }
    }

    private void listMore() {
      List<LogPart> listed =
          parts.touchingBackwards(
              query.account(), query.from(), through, lastListed, PARTS_A_QUERY);
      unopened.addAll(listed);
      lastListed = listed.isEmpty() ? null : listed.getLast();
      horizon =
          listed.size() < PARTS_A_QUERY
              ? Instant.MIN
              : listed.getLast().first().truncatedTo(ChronoUnit.MINUTES).plusSeconds(60);
    }
  }
}
