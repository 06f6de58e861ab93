package io.tinyhop.links;

import static io.tinyhop.links.Links.OWNER;
import static io.tinyhop.links.Links.STAMP;
import static io.tinyhop.links.Links.UNPUBLISHED;
import static io.tinyhop.links.Links.unchanged;
import static java.util.Objects.requireNonNull;

import com.mongodb.client.ChangeStreamIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.cursor.TimeoutMode;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** Finds the changes that caches and webhooks have yet to hear of. */
public final class LinkChanges {
  private static final int GROUP = 256;

  private final MongoCollection<Link> links;
  private final WeighedReads reads;

  LinkChanges(MongoCollection<Link> links, WeighedReads reads) {
    this.links = links;
    this.reads = reads;
  }

  /** Visits, in groups, the links that were changed after a time and are still marked. */
  public void forEachUnpublished(Instant changedAfter, Consumer<List<Link>> visitor) {
    Bson stillMarked = Filters.gt(UNPUBLISHED, changedAfter);
    Cursors.forEachGroup(
        reads.rowsOf(Aggregates.match(stillMarked)).timeoutMode(TimeoutMode.ITERATION),
        GROUP,
        rows -> reads.forEach(rows, stillMarked, visitor));
  }

  public void markPublished(List<Link> published) {
    if (!published.isEmpty()) {
      links.bulkWrite(
          published.stream()
              .map(link -> new UpdateOneModel<Link>(unchanged(link), Updates.unset(UNPUBLISHED)))
              .toList());
    }
  }

  /**
   * What is done to some owners' links. Bookkeeping, which replaces no document, is left out. A
   * change by release 2, which wrote single fields, comes without its link.
   */
  public ChangeStreamIterable<Link> watch(Collection<ObjectId> owners) {
    return links.watch(
        List.of(
            Aggregates.match(
                Filters.or(
                    Filters.in("fullDocument." + OWNER, owners),
                    Filters.in("fullDocument.replaced." + OWNER, owners),
                    Filters.exists("updateDescription.updatedFields." + STAMP)))));
  }

  /** The place in the record of changes that every later change follows. */
  public BsonDocument placeNow() {
    try (var none =
        links
            .watch(List.of(Aggregates.match(Filters.eq("operationType", ""))))
            .maxAwaitTime(1, TimeUnit.MILLISECONDS)
            .cursor()) {
      // The driver learns the place only by reading.
      none.tryNext();
      return requireNonNull(none.getResumeToken());
    }
  }
}
