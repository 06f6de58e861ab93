package io.tinyhop.link.core.events;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.client.ClientSession;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.events.Breakages;
import io.tinyhop.events.Deliveries;
import io.tinyhop.events.EventType;
import io.tinyhop.events.Notices;
import io.tinyhop.events.Webhooks;
import io.tinyhop.link.core.events.Bookmarks.Bookmark;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.stores.Leases;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Tells owners, by webhook and by mail, of links that are broken or have a week left. */
@Singleton
class Warnings {

  private static final String JOB = "warnings";
  private static final Duration NOTICE = Duration.ofDays(7);
  private static final Duration DEADLINE = Duration.ofSeconds(10);
  private static final int BATCH = 20;

  private final Links links;
  private final LinkViews views;
  private final Breakages breakages;
  private final Webhooks webhooks;
  private final Deliveries deliveries;
  private final Notices notices;
  private final LinkEvents events;
  private final Bookmarks bookmarks;
  private final Transactions transactions;
  private final Leases leases;
  private final Shutdown shutdown;

  Warnings(
      Links links,
      LinkViews views,
      Breakages breakages,
      Webhooks webhooks,
      Deliveries deliveries,
      Notices notices,
      LinkEvents events,
      Bookmarks bookmarks,
      Transactions transactions,
      Leases leases,
      Shutdown shutdown) {
    this.links = links;
    this.views = views;
    this.breakages = breakages;
    this.webhooks = webhooks;
    this.deliveries = deliveries;
    this.notices = notices;
    this.events = events;
    this.bookmarks = bookmarks;
    this.transactions = transactions;
    this.leases = leases;
    this.shutdown = shutdown;
  }

  @Scheduled(every = "5s", concurrentExecution = SKIP)
  @OutlastsOutages
  void warn() {
    boolean hasMore = true;
    while (hasMore && !shutdown.hasBegun() && leases.hold(JOB, Duration.ofSeconds(20))) {
      boolean hadBroken = warnOfOneBroken();
      hasMore = warnOfExpiring() || hadBroken;
    }
  }

  private boolean warnOfOneBroken() {
    return transactions.run(
        DEADLINE,
        transaction -> {
          Optional<Breakages.Breakage> taken = breakages.take(transaction);
          taken
              .flatMap(
                  broken ->
                      links
                          .findByIdOptional(broken.key())
                          .filter(link -> link.id().equals(broken.link()) && !link.deleted()))
              .ifPresent(
                  link -> tell(transaction, EventType.BROKEN, link, "leads to a page that fails."));
          return taken.isPresent();
        });
  }

  /** A link that is made with less than a week to live is already behind the bookmark. */
  private boolean warnOfExpiring() {
    Instant now = Instant.now();
    Bookmark mark =
        bookmarks
            .findByIdOptional(JOB)
            .filter(kept -> kept.time().isAfter(now))
            .orElse(new Bookmark(JOB, now, ""));
    List<Link> found = links.ending().expiring(mark.time(), mark.place(), now.plus(NOTICE), BATCH);
    Bookmark next =
        found.size() == BATCH
            ? new Bookmark(JOB, found.getLast().terms().expiresAt(), found.getLast().key())
            : new Bookmark(JOB, now.plus(NOTICE).plusMillis(1), "");
    return transactions.run(
        DEADLINE,
        transaction -> {
          found.forEach(
              link ->
                  tell(
                      transaction,
                      EventType.EXPIRING,
                      link,
                      "expires on "
                          + LocalDate.ofInstant(link.terms().expiresAt(), ZoneOffset.UTC)
                          + " (UTC)."));
          bookmarks.move(transaction, next);
          return found.size() == BATCH;
        });
  }

  private void tell(ClientSession transaction, EventType type, Link link, String news) {
    deliveries.add(
        transaction, events.of(type, link, Instant.now(), webhooks.of(List.of(link.owner()))));
    notices.add(transaction, link.owner(), views.shortUrl(link) + " " + news);
  }
}
