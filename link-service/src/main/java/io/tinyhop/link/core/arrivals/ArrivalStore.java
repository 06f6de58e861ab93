package io.tinyhop.link.core.arrivals;

import io.tinyhop.link.core.DeletedCodes;
import io.tinyhop.link.parts.changes.ChangePublisher;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkNames;
import io.tinyhop.links.Links;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.Counters;
import io.tinyhop.statistics.UsedClicks;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Stores new links with the totals that they bring. */
@Singleton
class ArrivalStore {
  /** A new link, and the owner's deleted one whose code it takes. */
  record Arrival(Link link, Draft draft, @Nullable Holder deleted) {}

  /** MongoDB gives each write one thread, and each write waits for the disk. */
  private static final int WRITES_AT_ONCE = 2;

  /** Half of an import's batch, so that its two writes end together. */
  private static final int LINKS_A_WRITE = 500;

  private final Links links;
  private final ChangePublisher changes;
  private final Counters counters;
  private final UsedClicks usedClicks;
  private final Patience patience;
  private final Clock clock;
  private final LinkNames names;
  private final DeletedCodes deletedCodes;

  ArrivalStore(
      Links links,
      ChangePublisher changes,
      Counters counters,
      UsedClicks usedClicks,
      Patience patience,
      Clock clock,
      LinkNames names,
      DeletedCodes deletedCodes) {
    this.deletedCodes = deletedCodes;
    this.names = names;
    this.links = links;
    this.changes = changes;
    this.counters = counters;
    this.usedClicks = usedClicks;
    this.patience = patience;
    this.clock = clock;
  }

  Map<String, Holder> holdersOf(List<String> keys) {
    return patience.retrying(
        () -> {
          Map<String, Holder> holders = new HashMap<>();
          names.forEach(keys, (key, link) -> holders.put(key, Holder.of(link)));
          return holders;
        });
  }

  Arrival arrivalOf(Draft draft, String key, @Nullable Holder deleted) {
    Link link = draft.toLink(key, clock.instant());
    // Its id makes it newer than the deleted one, so that its creation date need not.
    return new Arrival(
        deleted == null
            ? link
            : link.withId(
                new ObjectId(
                    Date.from(
                        Collections.max(List.of(clock.instant(), deleted.storedAt()))
                            .plusSeconds(1)))),
        draft,
        deleted);
  }

  /** Returns the links that got to any of the keys first. */
  Map<String, Holder> add(List<Arrival> arrivals) {
    Map<String, Holder> winners = new HashMap<>();
    arrivals.stream()
        .sorted(Comparator.comparing(arrival -> arrival.link().key()))
        .gather(Gatherers.windowFixed(LINKS_A_WRITE))
        .gather(Gatherers.mapConcurrent(WRITES_AT_ONCE, this::write))
        .forEach(winners::putAll);
    return winners;
  }

  private Map<String, Holder> write(List<Arrival> arrivals) {
    // Totals go first. After a crash, a link without them would pass for imported, with all its
    // visits left.
    Map<ObjectId, ClickCount> counts = new HashMap<>();
    Map<ObjectId, Long> used = new HashMap<>();
    for (Arrival arrival : arrivals) {
      if (!arrival.draft().count().equals(ClickCount.NONE)) {
        counts.put(arrival.link().id(), arrival.draft().count());
      }
      if (arrival.link().terms().maxClicks() != null) {
        used.put(arrival.link().id(), arrival.draft().usedClicks());
      }
    }
    patience.retrying(() -> counters.startAt(counts));
    patience.retrying(() -> usedClicks.startAt(used));

    List<Link> fresh =
        arrivals.stream().filter(arrival -> arrival.deleted() == null).map(Arrival::link).toList();

    List<Boolean> added = patience.retrying(() -> changes.addAll(fresh));
    List<Link> refused =
        new ArrayList<>(
            IntStream.range(0, fresh.size())
                .filter(i -> !added.get(i))
                .mapToObj(fresh::get)
                .toList());
    for (Arrival arrival : arrivals) {
      Holder deleted = arrival.deleted();
      if (deleted != null && !patience.retrying(() -> takeOver(deleted, arrival.link()))) {
        refused.add(arrival.link());
      }
    }
    return refused.isEmpty() ? Map.of() : winnersOver(refused);
  }

  private boolean takeOver(Holder deleted, Link successor) {
    Link ended = links.findById(successor.key());
    if (ended == null) {
      return false;
    }
    Link holder = names.behind(ended);
    return Holder.of(holder).equals(deleted)
        && deletedCodes.tryToTake(ended, holder, successor.takingCodeOf(ended, clock.instant()));
  }

  /** A write that was repeated is refused by its own first try. */
  private Map<String, Holder> winnersOver(List<Link> refused) {
    Map<String, Holder> holders = holdersOf(refused.stream().map(Link::key).toList());
    Map<String, Holder> winners = new HashMap<>();
    List<ObjectId> losers = new ArrayList<>();
    for (Link link : refused) {
      Holder holder = holders.get(link.key());
      if (holder == null || !holder.id().equals(link.id())) {
        winners.put(
            link.key(), holder != null ? holder : Holder.of(link.asDeleted(clock.instant())));
        losers.add(link.id());
      }
    }
    counters.removeOf(losers);
    usedClicks.removeOf(losers);
    return winners;
  }
}
