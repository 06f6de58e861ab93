package io.tinyhop.links;

import com.mongodb.client.model.Filters;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/**
 * One search, which goes back in time a window at a time. For each window it reads whichever
 * candidates are sparsest there, and checks each against the whole query.
 */
public final class LinkSearch {
  private static final int FIRST_WINDOW = 500;
  private static final int WIDEST_WINDOW = 32_000;
  private static final int FIRST_STRIDE = 500;
  private static final int SECOND_STRIDE = 4_000;
  private static final int MOST_RANGES = 6;
  private static final ObjectId LAST_ID = new ObjectId("f".repeat(24));
  private static final Links.Position START =
      new Links.Position(Instant.parse("9999-01-01T00:00:00Z"), LAST_ID);

  private final Links links;
  private final LinkQuery query;
  private final List<Candidates> choices = new ArrayList<>();
  private final List<SearchWords.Range> unread = new ArrayList<>();
  private Links.Position position;
  private int window = FIRST_WINDOW;
  private int steps;

  public LinkSearch(Links links, LinkQuery query, Optional<Links.Position> after) {
    this.links = links;
    this.query = query;
    this.position = after.orElse(START);
    choices.add(Candidates.allOf(Run.around(query)));
    query.indexedRanges().stream().limit(MOST_RANGES).forEach(unread::add);
  }

  public boolean isDone() {
    return position.createdAt().isBefore(Instant.EPOCH);
  }

  /** Every match up to here has been returned. */
  public Links.Position position() {
    return position;
  }

  /** The next matches, for a bounded effort: there may be none although more follow. */
  public List<Link> next(int limit) {
    // What is common fills a page from the newest links, and needs no look at the words' index.
    if (steps == 1) {
      readRanges(FIRST_STRIDE);
    } else if (steps == 3 && choices.size() == 1) {
      readRanges(SECOND_STRIDE);
    }
    steps++;
    Instant newest = position.createdAt();
    Instant oldest = Instant.MAX;
    Candidates sparsest = choices.getFirst();
    for (Candidates choice : choices.reversed()) {
      Instant reach = choice.reach(links, newest, window);
      if (reach.isBefore(oldest)) {
        oldest = reach;
        sparsest = choice;
      }
    }
    Bson filter = Filters.and(query.filter(), position.older());
    Map<Links.Position, Link> found = new TreeMap<>(Links.Position.ORDER);
    for (Run run : sparsest.between(oldest, newest)) {
      links.matching(run, filter, limit).forEach(link -> found.put(Links.Position.of(link), link));
    }
    List<Link> first = found.values().stream().limit(limit).toList();
    if (first.size() == limit) {
      position = Links.Position.of(first.getLast());
    } else {
      position = new Links.Position(oldest.minusMillis(1), LAST_ID);
      window = Math.min(window * 4, WIDEST_WINDOW);
    }
    return first;
  }

  private void readRanges(int stride) {
    ObjectId owner = query.owner();
    if (owner == null) {
      return;
    }
    for (SearchWords.Range range : List.copyOf(unread)) {
      Optional<Candidates> read = Candidates.inRange(links, owner, range, stride);
      if (read.isPresent()) {
        unread.remove(range);
        choices.add(read.get());
        if (read.get().run().isEmpty()) {
          return; // Less than a stride: no other range could save much.
        }
      }
    }
  }
}
