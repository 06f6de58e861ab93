package io.tinyhop.expiry.webhooks;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.bson.types.ObjectId;

/**
 * Decides whose turn it is. A receiver can keep a place for as long as it is slow, so one account
 * gets only a few of them, and failing receivers fewer. A free place goes to the account that holds
 * the fewest, and among those to the webhook that has waited longest.
 */
final class Places {
  private static final int ALL = 64;
  private static final int ALL_FAILING = 16;
  private static final int OF_AN_ACCOUNT = 8;
  private static final int FAILING_OF_AN_ACCOUNT = 4;

  /** A webhook that wants a turn. */
  record Claim(ObjectId webhook, ObjectId account, boolean isFailing) {}

  private final Map<ObjectId, Claim> waiting = new LinkedHashMap<>();
  private final Map<ObjectId, Claim> running = new HashMap<>();
  private final Executor threads;
  private final Consumer<ObjectId> turn;

  Places(Executor threads, Consumer<ObjectId> turn) {
    this.threads = threads;
    this.turn = turn;
  }

  /** A webhook that is waiting or has its turn already stays as it is. */
  synchronized void offer(List<Claim> claims) {
    claims.stream()
        .filter(claim -> !running.containsKey(claim.webhook()))
        .forEach(claim -> waiting.putIfAbsent(claim.webhook(), claim));
    fill();
  }

  private void fill() {
    for (Optional<Claim> next = next(); next.isPresent(); next = next()) {
      ObjectId webhook = next.get().webhook();
      waiting.remove(webhook);
      running.put(webhook, next.get());
      threads.execute(
          () -> {
            try {
              turn.accept(webhook);
            } finally {
              leave(webhook);
            }
          });
    }
  }

  private synchronized void leave(ObjectId webhook) {
    running.remove(webhook);
    fill();
  }

  private Optional<Claim> next() {
    if (running.size() >= ALL) {
      return Optional.empty();
    }
    List<Claim> failing = running.values().stream().filter(Claim::isFailing).toList();
    Map<ObjectId, Long> held = byAccount(running.values());
    Map<ObjectId, Long> heldByFailing = byAccount(failing);
    return waiting.values().stream()
        .filter(claim -> held.getOrDefault(claim.account(), 0L) < OF_AN_ACCOUNT)
        .filter(
            claim ->
                !claim.isFailing()
                    || (failing.size() < ALL_FAILING
                        && heldByFailing.getOrDefault(claim.account(), 0L) < FAILING_OF_AN_ACCOUNT))
        .min(Comparator.comparingLong(claim -> held.getOrDefault(claim.account(), 0L)));
  }

  private static Map<ObjectId, Long> byAccount(Collection<Claim> claims) {
    return claims.stream().collect(Collectors.groupingBy(Claim::account, Collectors.counting()));
  }
}
