package io.tinyhop.expiry.webhooks;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.MongoException;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.events.Deliveries;
import io.tinyhop.events.Deliveries.Attempt;
import io.tinyhop.events.Deliveries.Delivery;
import io.tinyhop.events.Grants;
import io.tinyhop.events.Webhooks;
import io.tinyhop.events.Webhooks.Webhook;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.stores.Leases;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.bson.types.ObjectId;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/**
 * Gives each webhook that has deliveries turns of its own, so that a slow one delays no other
 * account's.
 */
@Singleton
class Dispatcher {
  private static final Logger LOG = Logger.getLogger(Dispatcher.class);
  private static final Duration LEASE = Duration.ofSeconds(20);
  private static final Duration TURN = Duration.ofSeconds(5);
  private static final Duration MOMENT = Duration.ofSeconds(1);
  private static final int GROUP = 100;
  private static final Duration GIVE_UP_AFTER = Duration.ofDays(3);
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);
  private static final int GONE = 410;
  private static final ObjectId NOBODY = new ObjectId(new byte[12]);

  /** Of the large deliveries that are being sent. One account's places cannot hold as much. */
  private static final int MOST_LARGE_BYTES = 12 << 20;

  /** A receiver that has failed so many times in a row, and is left alone until a time. */
  private record Trouble(int failures, Instant until) {}

  private final Map<ObjectId, Trouble> troubles = new ConcurrentHashMap<>();
  private final Semaphore largeBytes = new Semaphore(MOST_LARGE_BYTES, true);

  /** Platform threads: a virtual one pays for a timer and two wakings at each reply. */
  private final Places places =
      new Places(
          new ThreadPoolExecutor(
              0,
              Integer.MAX_VALUE,
              5,
              TimeUnit.SECONDS,
              new SynchronousQueue<>(),
              Thread.ofPlatform().name("webhook-", 0).daemon().factory()),
          this::serve);

  private final Webhooks webhooks;
  private final Deliveries deliveries;
  private final Grants grants;
  private final Courier courier;
  private final Leases leases;
  private final Shutdown shutdown;
  private final MeterRegistry metrics;
  private final int mostWaiting;

  Dispatcher(
      Webhooks webhooks,
      Deliveries deliveries,
      Grants grants,
      Courier courier,
      Leases leases,
      Shutdown shutdown,
      MeterRegistry metrics,
      @ConfigProperty(name = "tinyhop.webhook-backlog") int mostWaiting) {
    this.webhooks = webhooks;
    this.deliveries = deliveries;
    this.grants = grants;
    this.courier = courier;
    this.leases = leases;
    this.shutdown = shutdown;
    this.metrics = metrics;
    this.mostWaiting = mostWaiting;
  }

  void start(@Observes StartupEvent event) {
    metrics.counter("tinyhop.webhooks.dropped");
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void dispatch() {
    List<ObjectId> waiting = deliveries.webhooksWaiting();
    troubles.keySet().retainAll(Set.copyOf(waiting));
    if (waiting.isEmpty() || !leases.hold("webhooks", LEASE)) {
      return;
    }
    Map<ObjectId, ObjectId> accounts =
        webhooks.withIds(waiting).stream()
            .filter(webhook -> !webhook.paused())
            .collect(Collectors.toMap(Webhook::id, Webhook::account));
    List<Places.Claim> claims = new ArrayList<>();
    for (ObjectId webhook : waiting) {
      ObjectId account = accounts.get(webhook);
      Trouble trouble = troubles.get(webhook);
      if (account == null) {
        // Deleted or paused: its turn only clears up, and waits for no slow receiver.
        claims.add(new Places.Claim(webhook, NOBODY, false));
      } else if (trouble == null || trouble.until().isBefore(Instant.now())) {
        claims.add(new Places.Claim(webhook, account, trouble != null));
      }
    }
    places.offer(claims);
  }

  private void serve(ObjectId id) {
    try {
      Webhook webhook = webhooks.findById(id);
      if (webhook == null) {
        deliveries.removeAllOf(id);
      } else if (webhook.paused()) {
        webhooks.countDropped(id, deliveries.removeWaiting(id));
      } else {
        takeTurn(webhook);
      }
    } catch (MongoException e) {
      LOG.debug("The deliveries wait for MongoDB", e);
    }
  }

  private void takeTurn(Webhook webhook) {
    var unchanged = new Unchanged(webhook);
    drop(webhook, deliveries.keepNewest(webhook.id(), mostWaiting));
    Instant end = Instant.now().plus(TURN);
    boolean goesOn = !deliveries.isQuiet(webhook.id());
    while (goesOn && Instant.now().isBefore(end) && !shutdown.hasBegun()) {
      goesOn = deliverSome(webhook, unchanged);
    }
  }

  /**
   * Sends for up to a moment, and records the successes in one write. Returns whether there may be
   * more.
   */
  private boolean deliverSome(Webhook webhook, BooleanSupplier isWanted) {
    List<Delivery> due = deliveries.due(webhook.id(), GROUP);
    Instant end = Instant.now().plus(MOMENT);
    Map<Optional<Integer>, List<ObjectId>> takenByStatus = new HashMap<>();
    try {
      for (Delivery delivery : due) {
        Courier.Result result = send(webhook, delivery, isWanted).orElse(null);
        if (result == null) {
          return false;
        }
        Attempt attempt = result.attempt();
        if (attempt.error() != null) {
          failed(webhook, delivery, result);
          return false;
        }
        troubles.remove(webhook.id());
        takenByStatus
            .computeIfAbsent(Optional.ofNullable(attempt.status()), _ -> new ArrayList<>())
            .add(delivery.id());
        if (attempt.at().isAfter(end)) {
          return true;
        }
      }
      return due.size() == GROUP;
    } finally {
      takenByStatus.forEach(
          (status, ids) ->
              deliveries.delivered(ids, new Attempt(Instant.now(), status.orElse(null), null)));
    }
  }

  /** Empty when the delivery has gone, or the webhook has changed. */
  private Optional<Courier.Result> send(Webhook webhook, Delivery due, BooleanSupplier isWanted) {
    if (due.data() != null) {
      return courier.send(webhook, due, isWanted);
    }
    int bytes = Math.min(deliveries.sizeOf(due), MOST_LARGE_BYTES);
    largeBytes.acquireUninterruptibly(bytes);
    try {
      return deliveries.whole(due).flatMap(whole -> courier.send(webhook, whole, isWanted));
    } finally {
      largeBytes.release(bytes);
    }
  }

  private void failed(Webhook webhook, Delivery delivery, Courier.Result result) {
    Attempt attempt = result.attempt();
    boolean isGone = Objects.equals(attempt.status(), GONE);
    if (isGone) {
      grants.pauseWebhook(webhook, "its receiver answered 410 Gone");
    } else {
      int failures = troubles.getOrDefault(webhook.id(), new Trouble(0, Instant.EPOCH)).failures();
      troubles.put(
          webhook.id(),
          new Trouble(failures + 1, attempt.at().plusSeconds(doubled(1, failures, 30))));
    }

    if (!isGone && delivery.createdAt().plus(GIVE_UP_AFTER).isAfter(attempt.at())) {
      deliveries.tryAgain(
          delivery,
          attempt,
          attempt.at().plusSeconds(doubled(5, delivery.attempts(), 1800)),
          attempt.at().plus(Collections.min(List.of(result.retryAfter(), LONGEST_RETRY_AFTER))));
    } else {
      deliveries.giveUp(delivery, attempt);
      drop(webhook, 1);
    }
  }

  private void drop(Webhook webhook, long count) {
    if (count > 0) {
      webhooks.countDropped(webhook.id(), count);
      metrics.counter("tinyhop.webhooks.dropped").increment((double) count);
    }
  }

  private static long doubled(long first, int times, long most) {
    return Math.min(first << Math.min(times, 20), most);
  }

  /**
   * Whether a webhook was running, at the same address, at most a moment ago. One delivery of
   * clicks can take a slow receiver minutes.
   */
  private final class Unchanged implements BooleanSupplier {
    private final Webhook read;
    private Instant readAt = Instant.now();

    Unchanged(Webhook read) {
      this.read = read;
    }

    @Override
    public boolean getAsBoolean() {
      Instant now = Instant.now();
      if (now.isAfter(readAt.plus(MOMENT))) {
        if (webhooks
            .findByIdOptional(read.id())
            .filter(stored -> !stored.paused() && stored.url().equals(read.url()))
            .isEmpty()) {
          return false;
        }
        readAt = now;
      }
      return true;
    }
  }
}
