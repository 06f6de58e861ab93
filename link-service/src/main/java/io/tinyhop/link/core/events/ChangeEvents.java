package io.tinyhop.link.core.events;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.events.Deliveries;
import io.tinyhop.events.Deliveries.Delivery;
import io.tinyhop.events.EventType;
import io.tinyhop.events.Webhooks;
import io.tinyhop.events.Webhooks.Webhook;
import io.tinyhop.link.core.events.Bookmarks.Bookmark;
import io.tinyhop.link.core.events.ChangeReader.Stretch;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.stores.Leases;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.types.ObjectId;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Turns MongoDB's record of changes into events, so that a write needs no second step that a crash
 * could lose. All accounts share a bookmark. One that fills a stretch is read from a bookmark of
 * its own until it has caught up, so that its burst delays no other.
 */
@Singleton
class ChangeEvents {
  private static final Logger LOG = Logger.getLogger(ChangeEvents.class);

  /** Also the name of the shared bookmark. */
  private static final String JOB = "link-events";

  private final ChangeReader reader;
  private final Webhooks webhooks;
  private final Deliveries deliveries;
  private final Bookmarks bookmarks;
  private final Transactions transactions;
  private final Leases leases;
  private final Shutdown shutdown;
  private final MeterRegistry metrics;

  ChangeEvents(
      ChangeReader reader,
      Webhooks webhooks,
      Deliveries deliveries,
      Bookmarks bookmarks,
      Transactions transactions,
      Leases leases,
      Shutdown shutdown,
      MeterRegistry metrics) {
    this.reader = reader;
    this.webhooks = webhooks;
    this.deliveries = deliveries;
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
    while (hasMore) {
      hasMore = !wanting().isEmpty() && isInCharge() && readAStretchOfEach();
    }
  }

  private boolean isInCharge() {
    return !shutdown.hasBegun() && leases.hold(JOB, Duration.ofSeconds(10));
  }

  /** Returns whether there is more to read. */
  private boolean readAStretchOfEach() {
    Instant began = Instant.now();
    // Fixed before the webhooks are read, so that one which is added meanwhile misses nothing.
    BsonDocument end = reader.placeNow();
    Map<String, Bookmark> marks = bookmarks.startingWith(JOB);
    Map<String, List<Webhook>> bySource =
        wanting().stream()
            .collect(
                Collectors.groupingBy(
                    webhook ->
                        marks.containsKey(ownSourceOf(webhook)) ? ownSourceOf(webhook) : JOB));
    Stretch shared =
        advance(JOB, marks.remove(JOB), began, end, bySource.getOrDefault(JOB, List.of()));
    boolean hasMore = shared.hasMore();
    for (Bookmark own : marks.values()) {
      if (!isInCharge()) {
        return false;
      }
      Stretch stretch =
          advance(own.source(), own, began, end, bySource.getOrDefault(own.source(), List.of()));
      hasMore |= stretch.hasMore();
      if (stretch.place().equals(shared.place())) {
        bookmarks.deleteById(own.source());
      }
    }
    return hasMore;
  }

  private Stretch advance(
      String source,
      @Nullable Bookmark kept,
      Instant began,
      BsonDocument end,
      List<Webhook> wanting) {
    Instant oldest =
        wanting.stream().map(Webhook::since).min(Comparator.naturalOrder()).orElse(began);
    // A bookmark from before every webhook has only what nobody wants behind it.
    Bookmark from =
        kept != null && kept.time().isAfter(oldest) ? kept : new Bookmark(source, oldest, "");
    Stretch stretch = reader.read(from, end, wanting);
    Set<String> moved = new HashSet<>(Set.of(source));
    if (stretch.hasMore()) {
      busiestOf(stretch.made(), wanting).ifPresent(moved::add);
    }
    transactions.write(
        Duration.ofSeconds(5),
        transaction -> {
          deliveries.add(transaction, stretch.made());
          moved.forEach(
              name ->
                  bookmarks.move(
                      transaction,
                      new Bookmark(name, began, stretch.place().toJson(), stretch.lastOwner())));
        });
    if (stretch.hasGap()) {
      LOG.errorf(
          "MongoDB no longer has all the changes since %s, so some events are lost", from.time());
      metrics.counter("tinyhop.webhooks.dropped").increment();
      wanting.forEach(webhook -> webhooks.countDropped(webhook.id(), 1));
    }
    return stretch;
  }

  /** The own source of the account that has the most bytes among some deliveries. */
  private static Optional<String> busiestOf(List<Delivery> made, List<Webhook> wanting) {
    Map<ObjectId, String> sources =
        wanting.stream().collect(Collectors.toMap(Webhook::id, ChangeEvents::ownSourceOf));
    Map<String, Long> bytes = new HashMap<>();
    made.forEach(
        delivery ->
            bytes.merge(
                requireNonNull(sources.get(delivery.webhook())),
                (long) requireNonNull(delivery.data()).length(),
                Long::sum));
    return bytes.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }

  private static String ownSourceOf(Webhook webhook) {
    return JOB + "/" + webhook.account();
  }

  private List<Webhook> wanting() {
    return webhooks.wanting(EventType.CREATED, EventType.UPDATED, EventType.DELETED);
  }
}
