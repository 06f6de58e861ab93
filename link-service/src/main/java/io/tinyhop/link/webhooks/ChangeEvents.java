package io.tinyhop.link.webhooks;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNull;

import com.mongodb.MongoException;
import com.mongodb.client.ChangeStreamIterable;
import com.mongodb.client.model.changestream.ChangeStreamDocument;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.background.OutlastsOutages;
import io.tinyhop.background.Shutdown;
import io.tinyhop.events.Deliveries;
import io.tinyhop.events.Deliveries.Delivery;
import io.tinyhop.events.EventType;
import io.tinyhop.events.Webhooks;
import io.tinyhop.events.Webhooks.Webhook;
import io.tinyhop.link.webhooks.Bookmarks.Bookmark;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.stores.Leases;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.bson.types.ObjectId;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Turns MongoDB's record of changes into events, so that a write needs no second step that a crash
 * could lose.
 */
@Singleton
class ChangeEvents {

  private static final Logger LOG = Logger.getLogger(ChangeEvents.class);
  private static final String JOB = "link-events";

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
  private record Stretch(
      List<Delivery> made,
      BsonDocument place,
      @Nullable ObjectId lastOwner,
      boolean hasGap,
      boolean hasMore) {}

  private final Links links;
  private final Webhooks webhooks;
  private final Deliveries deliveries;
  private final LinkEvents events;
  private final Bookmarks bookmarks;
  private final Transactions transactions;
  private final Leases leases;
  private final Shutdown shutdown;
  private final MeterRegistry metrics;

  ChangeEvents(
      Links links,
      Webhooks webhooks,
      Deliveries deliveries,
      LinkEvents events,
      Bookmarks bookmarks,
      Transactions transactions,
      Leases leases,
      Shutdown shutdown,
      MeterRegistry metrics) {
    this.links = links;
    this.webhooks = webhooks;
    this.deliveries = deliveries;
    this.events = events;
    this.bookmarks = bookmarks;
    this.transactions = transactions;
    this.leases = leases;
    this.shutdown = shutdown;
    this.metrics = metrics;
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void follow() {
    boolean hasMore = true;
    while (hasMore && !shutdown.hasBegun()) {
      hasMore = !wanting().isEmpty() && leases.hold(JOB, Duration.ofSeconds(10)) && readOn();
    }
  }

  private boolean readOn() {
    Instant began = Instant.now();
    // Fixed before the webhooks are read, so that one which is added meanwhile misses nothing.
    BsonDocument end = links.changes().placeNow();
    List<Webhook> wanting = wanting();
    Instant oldest =
        wanting.stream().map(Webhook::since).min(Comparator.naturalOrder()).orElse(began);
    // A bookmark from before every webhook has only what nobody wants behind it.
    Bookmark mark =
        bookmarks
            .findByIdOptional(JOB)
            .filter(kept -> kept.time().isAfter(oldest))
            .orElse(new Bookmark(JOB, oldest, ""));
    Stretch stretch;
    try {
      stretch = read(mark, end, wanting);
    } catch (MongoException e) {
      if (!PLACE_LOST.contains(e.getCode())) {
        throw e;
      }
      stretch = new Stretch(List.of(), end, null, true, false);
    }
    var next = new Bookmark(JOB, began, stretch.place().toJson(), stretch.lastOwner());
    List<Delivery> made = stretch.made();
    transactions.write(
        Duration.ofSeconds(5),
        transaction -> {
          deliveries.add(transaction, made);
          bookmarks.move(transaction, next);
        });
    if (stretch.hasGap()) {
      LOG.errorf(
          "MongoDB no longer has all the changes since %s, so some events are lost", mark.time());
      metrics.counter("tinyhop.webhooks.dropped").increment();
      wanting.forEach(webhook -> webhooks.countDropped(webhook.id(), 1));
    }
    return stretch.hasMore();
  }

  private Stretch read(Bookmark mark, BsonDocument end, List<Webhook> wanting) {
    ChangeStreamIterable<Link> stream =
        links
            .changes()
            .watch(
                Stream.concat(wanting.stream().map(Webhook::owner), Stream.ofNullable(mark.owner()))
                    .distinct()
                    .toList())
            .batchSize(BATCH)
            .maxAwaitTime(100, TimeUnit.MILLISECONDS);
    List<Delivery> made = new ArrayList<>();
    boolean hasGap = false;
    ObjectId lastOwner = mark.owner();
    try (var changes =
        (mark.place().isEmpty()
                ? stream.startAtOperationTime(
                    new BsonTimestamp((int) mark.time().getEpochSecond() - 1, 0))
                : stream.startAfter(BsonDocument.parse(mark.place())))
            .cursor()) {
      long bytes = 0;
      for (int read = 1; ; read++) {
        ChangeStreamDocument<Link> change = changes.tryNext();
        BsonDocument place = requireNonNull(changes.getResumeToken());
        if (isAfter(change == null ? place : change.getResumeToken(), end)) {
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
          return new Stretch(made, change.getResumeToken(), lastOwner, hasGap, true);
        }
      }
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

  private List<Webhook> wanting() {
    return webhooks.wanting(EventType.CREATED, EventType.UPDATED, EventType.DELETED);
  }
}
