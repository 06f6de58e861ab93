package io.tinyhop.link.core.events;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoException;
import com.mongodb.client.ChangeStreamIterable;
import com.mongodb.client.model.changestream.ChangeStreamDocument;
import io.tinyhop.events.Deliveries.Delivery;
import io.tinyhop.events.Webhooks.Webhook;
import io.tinyhop.link.core.events.Bookmarks.Bookmark;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Makes deliveries from MongoDB's record of changes, a bounded stretch at a time. */
@Singleton
class ChangeReader {
  /** A link can have a third of a megabyte. */
  private static final int BATCH = 32;

  /** Opening the stream costs more than a hundred changes, so each opening reads on to a bound. */
  private static final int MOST_CHANGES = 2000;

  private static final int MOST_BYTES = 2 << 20;

  /**
   * MongoDB has overwritten the bookmark's place, or never had it, as after a move to another
   * server.
   */
  private static final Set<Integer> PLACE_LOST = Set.of(280, 286);

  /** What a part of the record gave, and where it ends. */
  record Stretch(
      List<Delivery> made,
      BsonDocument place,
      @Nullable ObjectId lastOwner,
      boolean hasGap,
      boolean hasMore) {}

  private final Links links;
  private final LinkEvents events;

  ChangeReader(Links links, LinkEvents events) {
    this.links = links;
    this.events = events;
  }

  BsonDocument placeNow() {
    return links.changes().placeNow();
  }

  Stretch read(Bookmark from, BsonDocument end, List<Webhook> wanting) {
    ChangeStreamIterable<Link> stream =
        links
            .changes()
            .watch(
                Stream.concat(wanting.stream().map(Webhook::owner), Stream.ofNullable(from.owner()))
                    .distinct()
                    .toList())
            .batchSize(BATCH)
            .maxAwaitTime(100, TimeUnit.MILLISECONDS);
    List<Delivery> made = new ArrayList<>();
    boolean hasGap = false;
    ObjectId lastOwner = from.owner();
    try (var changes =
        (from.place().isEmpty()
                ? stream.startAtOperationTime(
                    new BsonTimestamp((int) from.time().getEpochSecond() - 1, 0))
                : stream.startAfter(BsonDocument.parse(from.place())))
            .cursor()) {
      long bytes = 0;
      for (int read = 1; ; read++) {
        ChangeStreamDocument<Link> change = changes.tryNext();
        BsonDocument place =
            change == null ? requireNonNull(changes.getResumeToken()) : change.getResumeToken();
        if (isAfter(place, end)) {
          return new Stretch(made, end, null, hasGap, false);
        } else if (change == null) {
          return new Stretch(made, place, lastOwner, hasGap, false);
        }
        Link after = change.getFullDocument();
        hasGap |= after == null;
        lastOwner = after == null ? null : after.owner();
        for (Delivery delivery :
            after == null ? List.<Delivery>of() : deliveriesOf(change, after, wanting)) {
          made.add(delivery);
          bytes += requireNonNull(delivery.data()).length();
        }
        if (read == MOST_CHANGES || bytes >= MOST_BYTES) {
          return new Stretch(made, place, lastOwner, hasGap, true);
        }
      }
    } catch (MongoException e) {
      if (!PLACE_LOST.contains(e.getCode())) {
        throw e;
      }
      return new Stretch(made, end, null, true, false);
    }
  }

  /** MongoDB writes places so that they sort as text. */
  private static boolean isAfter(BsonDocument place, BsonDocument other) {
    return place.getString("_data").compareTo(other.getString("_data")) > 0;
  }

  private List<Delivery> deliveriesOf(
      ChangeStreamDocument<Link> change, Link after, List<Webhook> wanting) {
    Instant at = Instant.ofEpochMilli(requireNonNull(change.getWallTime()).getValue());
    return new LinkChange(after)
        .events().stream()
            .flatMap(event -> events.of(event.type(), event.link(), at, wanting).stream())
            .toList();
  }
}
