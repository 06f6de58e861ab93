package io.tinyhop.link.adapters.webhooks;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.ClientSession;
import io.tinyhop.api.RequestAudit;
import io.tinyhop.api.Sponsors;
import io.tinyhop.audit.Action;
import io.tinyhop.events.Deliveries;
import io.tinyhop.events.EventType;
import io.tinyhop.events.WebhookSecrets;
import io.tinyhop.events.Webhooks;
import io.tinyhop.events.Webhooks.Webhook;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Makers;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Makes, changes and deletes the caller's webhooks, each in one transaction with its audit entry.
 */
@Singleton
class WebhookChanges {
  private static final int MOST = 10;
  private static final Duration DEADLINE = Duration.ofSeconds(5);

  private final Webhooks webhooks;
  private final Deliveries deliveries;
  private final Sponsors sponsors;
  private final Makers makers;
  private final Transactions transactions;
  private final RequestAudit audit;
  private final Clock clock;

  WebhookChanges(
      Webhooks webhooks,
      Deliveries deliveries,
      Sponsors sponsors,
      Makers makers,
      Transactions transactions,
      RequestAudit audit,
      Clock clock) {
    this.webhooks = webhooks;
    this.deliveries = deliveries;
    this.sponsors = sponsors;
    this.makers = makers;
    this.transactions = transactions;
    this.audit = audit;
    this.clock = clock;
  }

  static Problem unknown() {
    return ProblemType.NOT_FOUND.because("You have no webhook with this id.");
  }

  Webhook create(Caller caller, String url, List<String> events) {
    ObjectId owner = caller.owner();
    ObjectId sponsor = sponsors.of(owner);
    return transactions.run(
        DEADLINE,
        transaction -> {
          var webhook =
              new Webhook(
                  new ObjectId(),
                  owner,
                  url,
                  events,
                  WebhookSecrets.generate(),
                  clock.instant(),
                  0,
                  sponsor,
                  makers.hold(transaction, caller),
                  null,
                  null);
          if (!webhooks.addWithin(transaction, MOST, webhook)) {
            throw ProblemType.CONFLICT.because(
                "There are " + MOST + " webhooks already. Delete one first.");
          }
          record(transaction, Action.WEBHOOK_CREATED, webhook);
          return webhook;
        });
  }

  /** A null keeps what is there. Whoever resumes it, or gives it another address, is its maker. */
  Webhook change(
      Caller caller,
      ObjectId id,
      @Nullable String url,
      @Nullable List<String> events,
      @Nullable Boolean paused) {
    return transactions.run(
        DEADLINE,
        transaction -> {
          Webhook read =
              webhooks.find(transaction, caller.owner(), id).orElseThrow(WebhookChanges::unknown);
          boolean isReaddressed = url != null && !url.equals(read.url());
          boolean isPaused = requireNonNullElse(paused, read.paused() && !isReaddressed);
          boolean resumes = read.paused() && !isPaused;
          List<String> wanted = requireNonNullElse(events, read.events());
          boolean beginsToFollow = !followsChanges(read.events()) && followsChanges(wanted);
          var changed =
              new Webhook(
                  id,
                  read.owner(),
                  requireNonNullElse(url, read.url()),
                  wanted,
                  read.secret(),
                  read.createdAt(),
                  read.dropped(),
                  read.sponsor(),
                  isReaddressed || Boolean.FALSE.equals(paused)
                      ? makers.hold(transaction, caller)
                      : read.maker(),
                  isPaused
                      ? requireNonNullElse(read.pausedBecause(), caller.name() + " paused it")
                      : null,
                  resumes || beginsToFollow ? clock.instant() : read.resumedAt());
          webhooks.replace(transaction, changed);
          if (resumes) {
            // The sender drops these too, but may not have come to it.
            deliveries.removeWaiting(id);
          }
          record(transaction, Action.WEBHOOK_UPDATED, changed);
          return changed;
        });
  }

  /** The sender removes what still waits for it. */
  void delete(Webhook webhook) {
    transactions.write(
        DEADLINE,
        transaction -> {
          webhooks.remove(transaction, webhook);
          record(transaction, Action.WEBHOOK_DELETED, webhook);
        });
  }

  private static boolean followsChanges(List<String> events) {
    return Stream.of(EventType.CREATED, EventType.UPDATED, EventType.DELETED)
        .map(EventType::label)
        .anyMatch(events::contains);
  }

  /** By its host alone: the rest of an address is often a secret. */
  private void record(ClientSession transaction, Action action, Webhook webhook) {
    audit.record(
        transaction,
        webhook.owner(),
        action.on(
            URI.create(webhook.url()).getHost(),
            String.join(", ", webhook.events()) + (webhook.paused() ? "; paused" : "")));
  }
}
