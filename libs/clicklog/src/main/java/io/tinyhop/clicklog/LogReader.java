package io.tinyhop.clicklog;

import io.tinyhop.limits.AccountBudgets;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Reads an account's clicks in order, from wherever each part is now. */
@Singleton
public class LogReader {
  private static final int PARTS_A_QUERY = 200;

  /** A click's place in the log. No two are equal, so a page can start right after one. */
  public record Position(Instant time, ObjectId part, int line) implements Comparable<Position> {
    private static final Comparator<Position> ORDER =
        Comparator.comparing(Position::time)
            .thenComparing(Position::part)
            .thenComparingInt(Position::line);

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

  LogReader(LogSettings settings, LogParts parts, RemoteStore remote, AccountBudgets budgets) {
    this.settings = settings;
    this.parts = parts;
    this.remote = remote;
    this.budgets = budgets;
  }

  /** Lazy: it holds only the parts that overlap the moment that it has reached. */
  public Stream<Entry> read(Query query) {
    Merge merge = new Merge(query);
    return Stream.generate(merge::next).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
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
    private final Instant oldestKept = settings.oldestKept();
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
        open(unopened.removeFirst());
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

    private void open(LogPart part) {
      if (part.writtenAt().isBefore(oldestKept)
          || query.link().filter(link -> !LinkFilter.mayHold(part.links(), link)).isPresent()) {
        return;
      }
      String link = query.link().map(ObjectId::toHexString).orElse(null);
      List<LogLine> lines = linesOf(part);
      for (int number = 0; number < lines.size(); number++) {
        LogLine line = lines.get(number);
        Position position = new Position(line.time(), part.id(), number);
        if ((link == null || link.equals(line.link())) && isInRange(position)) {
          open.add(new Entry(position, line));
        }
      }
    }

    private boolean isInRange(Position position) {
      return !position.time().isBefore(from)
          && position.time().isBefore(query.to())
          && query.after().map(after -> position.compareTo(after) > 0).orElse(true);
    }
  }
}
