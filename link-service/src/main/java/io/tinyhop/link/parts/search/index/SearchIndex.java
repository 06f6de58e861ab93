package io.tinyhop.link.parts.search.index;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.LinkSearch;
import io.tinyhop.links.Links;
import io.tinyhop.links.Position;
import io.tinyhop.links.StampedLinks;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.bson.types.ObjectId;

/** Keeps the index of busy accounts up to date in the background, and opens it for searches. */
@Singleton
public class SearchIndex {
  private static final int FEWEST_ROWS = 2048;
  private static final int ENTRIES_A_READ = 2000;

  /** With more links than this outside the index, going through all by time is the better bet. */
  private static final int MOST_UNINDEXED = 20_000;

  /** Far longer than a write takes from its stamp to its commit, clocks' differences included. */
  private static final Duration SETTLING = Duration.ofSeconds(30);

  private static final Duration RENEW_AFTER = Duration.ofDays(30);

  /** An account is looked at after about so many writes, which needs no count for each. */
  private static final int WRITES_PER_LOOK = 128;

  private final Shutdown shutdown;
  private final Links links;
  private final Segments segments;
  private final IndexPages pages;
  private final SegmentWriter writer;
  private final Set<ObjectId> watched = ConcurrentHashMap.newKeySet();

  SearchIndex(Links links, Segments segments, IndexPages pages, Shutdown shutdown) {
    this.shutdown = shutdown;
    this.links = links;
    this.segments = segments;
    this.pages = pages;
    this.writer = new SegmentWriter(links, segments, FEWEST_ROWS, WordPage.MOST_ROWS);
  }

  public void noteWrites(List<Link> written) {
    for (Link link : written) {
      if (link.claim() == null && ThreadLocalRandom.current().nextInt(WRITES_PER_LOOK) == 0) {
        watched.add(link.owner());
      }
    }
  }

  /** Empty where the index would not help. */
  public Optional<LinkSearch> search(LinkQuery query, Position after) {
    return open(query, after).map(LinkSearch.class::cast);
  }

  /** Visits all that match, in groups, by way of the index wherever that helps. */
  public void forEachMatching(LinkQuery query, Consumer<List<Links.Entry>> visitor) {
    open(query, Position.START)
        .ifPresentOrElse(
            search -> {
              while (!search.isDone()) {
                visitor.accept(search.nextEntries(ENTRIES_A_READ));
              }
            },
            () -> links.lists().forEachMatching(query, ENTRIES_A_READ, visitor));
  }

  private Optional<IndexedSearch> open(LinkQuery query, Position after) {
    ObjectId owner = query.owner();
    if (owner == null || query.keys() != null || query.indexedTerms().isEmpty()) {
      return Optional.empty();
    }
    List<Segment> chain = segments.chainOf(owner);
    int unindexed = countOutside(chain, owner, MOST_UNINDEXED);
    if (unindexed >= FEWEST_ROWS) {
      watched.add(owner);
    }
    return unindexed < MOST_UNINDEXED
        ? Optional.of(new IndexedSearch(links, segments, pages, query, after, chain))
        : Optional.empty();
  }

  /** Accounts take turns, a segment each. */
  @Scheduled(every = "3s", concurrentExecution = SKIP)
  @OutlastsOutages
  void catchUp() {
    boolean busy = true;
    while (busy && !shutdown.hasBegun()) {
      busy = false;
      ObjectId settled = StampedLinks.stampAt(Instant.now().minus(SETTLING));
      for (ObjectId owner : List.copyOf(watched)) {
        if (writer.extend(owner, settled)) {
          busy = true;
        } else if (countOutside(segments.chainOf(owner), owner, FEWEST_ROWS) < FEWEST_ROWS) {
          watched.remove(owner);
        }
      }
    }
    segments.anyBuiltBefore(Instant.now().minus(RENEW_AFTER)).ifPresent(writer::renew);
  }

  private int countOutside(List<Segment> chain, ObjectId owner, int limit) {
    return links.stamped().count(owner, Segment.endOf(chain), Position.LAST_ID, limit);
  }
}
