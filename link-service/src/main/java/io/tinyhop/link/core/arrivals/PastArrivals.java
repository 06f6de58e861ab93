package io.tinyhop.link.core.arrivals;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import com.mongodb.client.ClientSession;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkNames;
import io.tinyhop.statistics.past.ImportedPasts;
import io.tinyhop.statistics.past.PastBatches;
import io.tinyhop.statistics.past.PastVisit;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.types.ObjectId;

/** Brings in the past visits of links, each once however often it is offered. */
@Singleton
public class PastArrivals {
  /**
   * A batch then has few days, which are an account's cost, and many visits of each link, which are
   * a link's.
   */
  private static final long PERIOD_MILLIS = Duration.ofDays(384).toMillis();

  /** In which an import must offer them. */
  public static final Comparator<Visit> ORDER =
      Comparator.<Visit>comparingLong(one -> one.visit().timeMillis() / PERIOD_MILLIS)
          .thenComparing(Visit::key)
          .thenComparingLong(one -> one.visit().timeMillis());

  private static final int MOST_WAITING = 3;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** A visit of the link that a key leads to. */
  public record Visit(String key, PastVisit visit) {}

  /** The rest of a batch had come in before. */
  public record Tally(int added, int withoutLink) {}

  private record Target(ObjectId id, ObjectId owner, String address) {}

  private final LinkNames names;
  private final ImportedPasts pasts;
  private final PastBatches batches;
  private final Transactions transactions;
  private final Patience patience;

  PastArrivals(
      LinkNames names,
      ImportedPasts pasts,
      PastBatches batches,
      Transactions transactions,
      Patience patience) {
    this.names = names;
    this.pasts = pasts;
    this.batches = batches;
    this.transactions = transactions;
    this.patience = patience;
  }

  /**
   * Where the import had links, only those get visits: another with such a code is not the one that
   * was visited.
   */
  public Run begin(Arrivals.Run links, ObjectId importId, boolean hadLinks, boolean ofAnyOwner) {
    return new Run(links, importId, hadLinks, ofAnyOwner);
  }

  /** One import's. */
  public final class Run {
    private final Arrivals.Run links;
    private final ObjectId importId;
    private final boolean hadLinks;
    private final boolean ofAnyOwner;

    private Run(Arrivals.Run links, ObjectId importId, boolean hadLinks, boolean ofAnyOwner) {
      this.links = links;
      this.importId = importId;
      this.hadLinks = hadLinks;
      this.ofAnyOwner = ofAnyOwner;
    }

    public Tally add(List<Visit> batch) {
      links.requireStillAdmitted();
      Map<String, Target> targets =
          patience.retrying(
              () ->
                  targetsOf(
                      batch.stream()
                          .map(Visit::key)
                          .filter(key -> !hadLinks || links.hasPlaced(key))
                          .distinct()
                          .toList()));
      Map<Target, List<PastVisit>> byLink = new LinkedHashMap<>();
      int withoutLink = 0;
      int ofLinksToCome = 0;
      for (Visit one : batch) {
        Target target = targets.get(one.key());
        if (target != null) {
          byLink.computeIfAbsent(target, _ -> new ArrayList<>()).add(one.visit());
        } else if (links.isDryRun() && links.hasPlaced(one.key())) {
          ofLinksToCome++;
        } else {
          withoutLink++;
        }
      }
      int added =
          byLink.isEmpty()
              ? 0
              : transactions.run(Duration.ofSeconds(45), transaction -> store(transaction, byLink));
      awaitAtMost(MOST_WAITING);
      return new Tally(added + ofLinksToCome, withoutLink);
    }

    /** Returns false when no worker has taken them in a minute. They are kept until one does. */
    public boolean awaitCounting() {
      return awaitAtMost(0);
    }

    private Map<String, Target> targetsOf(List<String> keys) {
      Map<String, Target> targets = new HashMap<>();
      Lists.partition(keys, 1000)
          .forEach(
              some ->
                  names.forEach(
                      some,
                      (key, link) -> {
                        if (!link.deleted() && (ofAnyOwner || link.owner().equals(links.owner()))) {
                          targets.put(
                              key,
                              new Target(link.id(), link.owner(), LinkKeys.addressOf(link.key())));
                        }
                      }));
      return targets;
    }

    private int store(ClientSession transaction, Map<Target, List<PastVisit>> byLink) {
      Map<ObjectId, ImportedPasts.Past> known =
          pasts.of(transaction, byLink.keySet().stream().map(Target::id).toList());
      List<PastBatches.OfLink> fresh = new ArrayList<>();
      List<ImportedPasts.Past> grown = new ArrayList<>();
      byLink.forEach(
          (link, visits) -> {
            List<PastVisit> unseen = new ArrayList<>();
            // Several codes can lead to one link.
            visits.sort(Comparator.comparingLong(PastVisit::timeMillis));
            grown.add(
                known
                    .getOrDefault(link.id(), ImportedPasts.Past.none(link.id()))
                    .with(importId, visits, unseen::add));
            if (!unseen.isEmpty()) {
              fresh.add(new PastBatches.OfLink(link.id(), link.owner(), link.address(), unseen));
            }
          });
      if (!links.isDryRun()) {
        pasts.save(transaction, grown);
        if (!fresh.isEmpty()) {
          batches.add(transaction, importId, fresh);
        }
      }
      return fresh.stream().mapToInt(link -> link.visits().size()).sum();
    }

    private boolean awaitAtMost(int waiting) {
      Instant deadline = Instant.now().plus(PATIENCE);
      while (patience.retrying(() -> batches.waitingOf(importId)) > waiting) {
        if (Instant.now().isAfter(deadline)) {
          return false;
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
      }
      return true;
    }
  }
}
