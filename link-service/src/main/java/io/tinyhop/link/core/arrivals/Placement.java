package io.tinyhop.link.core.arrivals;

import io.tinyhop.link.core.TakenBy;
import io.tinyhop.links.LinkKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Finds each draft of one import a code, or the reason why it has none. Overwrites nothing. */
final class Placement {

  private record Wanted(int place, Draft draft, String key, @Nullable Holder deleted) {}

  private final boolean dryRun;
  private final ClaimedCodes claimed;
  private final ArrivalStore store;
  private final BiFunction<List<String>, ObjectId, Map<String, TakenBy>> shadowsAmong;

  Placement(
      boolean dryRun,
      ClaimedCodes claimed,
      ArrivalStore store,
      BiFunction<List<String>, ObjectId, Map<String, TakenBy>> shadowsAmong) {
    this.shadowsAmong = shadowsAmong;
    this.dryRun = dryRun;
    this.claimed = claimed;
    this.store = store;
  }

  /** Whether the owner has this very link already, as when a file is sent again. */
  boolean isStored(Draft draft) {
    return store
        .holdersOf(IntStream.range(0, draft.attempts()).mapToObj(draft::key).toList())
        .values()
        .stream()
        .anyMatch(holder -> !(against(holder, draft) instanceof Outcome.Taken));
  }

  List<Arrivals.Placed> place(List<Draft> drafts) {
    int[] attempts = new int[drafts.size()];
    List<Outcome> outcomes =
        new ArrayList<>(
            Collections.<Outcome>nCopies(drafts.size(), new Outcome.Taken(TakenBy.OWN_LINK)));
    List<Integer> open = IntStream.range(0, drafts.size()).boxed().toList();
    for (int attempt = 0; !open.isEmpty(); attempt++) {
      tryCodes(drafts, open, attempt, outcomes);
      for (int place : open) {
        attempts[place] = attempt;
      }
      open =
          open.stream()
              .filter(
                  place ->
                      outcomes.get(place) instanceof Outcome.Taken
                          && attempts[place] + 1 < drafts.get(place).attempts())
              .toList();
    }
    return IntStream.range(0, drafts.size())
        .mapToObj(
            place ->
                new Arrivals.Placed(
                    outcomes.get(place),
                    Objects.requireNonNullElseGet(
                        drafts.get(place).code(),
                        () -> LinkKeys.codeOf(drafts.get(place).key(attempts[place])))))
        .toList();
  }

  private void tryCodes(
      List<Draft> drafts, List<Integer> open, int attempt, List<Outcome> outcomes) {
    List<String> keys = open.stream().map(place -> drafts.get(place).key(attempt)).toList();
    Map<String, Holder> holders = store.holdersOf(keys);
    Map<ObjectId, Map<String, TakenBy>> shadows = new HashMap<>();
    IntStream.range(0, keys.size())
        .boxed()
        .collect(
            Collectors.groupingBy(
                i -> drafts.get(open.get(i)).owner(),
                Collectors.mapping(keys::get, Collectors.toList())))
        .forEach((owner, wanted) -> shadows.put(owner, shadowsAmong.apply(wanted, owner)));
    List<Wanted> free = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      int place = open.get(i);
      Draft draft = drafts.get(place);
      Holder holder = holders.get(keys.get(i));
      if (holder != null && !givesWay(holder, draft)) {
        Outcome outcome = against(holder, draft);
        // A link that is here already stands for one row, as it did when it came in.
        boolean isAnothers =
            !(outcome instanceof Outcome.Taken)
                && claimed.claim(keys.get(i), draft.fingerprint()) == ClaimedCodes.Claim.CONTESTED;
        outcomes.set(place, isAnothers ? new Outcome.Taken(TakenBy.EARLIER_ROW) : outcome);
        continue;
      }
      TakenBy shadowed = shadows.getOrDefault(draft.owner(), Map.of()).get(keys.get(i));
      if (shadowed != null) {
        outcomes.set(place, new Outcome.Taken(shadowed));
        continue;
      }
      // A password is left unhashed only for a link that was stored, and has been deleted this
      // moment.
      if (!dryRun && draft.password() != null) {
        continue;
      }
      switch (claimed.claim(keys.get(i), draft.fingerprint())) {
        case FIRST -> {
          free.add(new Wanted(place, draft, keys.get(i), holder));
          outcomes.set(place, Outcome.Plain.IMPORTED);
        }
        case REPEATED -> outcomes.set(place, Outcome.Plain.UNCHANGED);
        case CONTESTED -> outcomes.set(place, new Outcome.Taken(TakenBy.EARLIER_ROW));
      }
    }
    if (!dryRun && !free.isEmpty()) {
      Map<String, Holder> winners =
          store.add(
              free.stream()
                  .map(wanted -> store.arrivalOf(wanted.draft(), wanted.key(), wanted.deleted()))
                  .toList());
      for (Wanted wanted : free) {
        Holder winner = winners.get(wanted.key());
        if (winner != null) {
          outcomes.set(wanted.place(), against(winner, wanted.draft()));
        }
      }
    }
  }

  /** A generated code that only happens to be a deleted link's must not take its visitors. */
  private static boolean givesWay(Holder holder, Draft draft) {
    return holder.deleted()
        && !holder.blocked()
        && holder.owner().equals(draft.owner())
        && (draft.code() != null || holder.leadsTo(draft.terms().url()));
  }

  private static Outcome against(Holder holder, Draft draft) {
    ObjectId owner = draft.owner();
    Outcome taken =
        new Outcome.Taken(
            TakenBy.of(holder.owner().equals(owner), holder.deleted(), holder.blocked()));
    if (holder.deleted()
        || !holder.owner().equals(owner)
        || !holder.leadsTo(draft.terms().url())
        || !draft.hasTheLabelsOf(holder)) {
      return taken;
    } else if (draft.hasTheAccessOf(holder.access())) {
      return Outcome.Plain.UNCHANGED;
    }
    return draft.code() == null ? taken : Outcome.Plain.UNCHANGED_WITH_OTHER_ACCESS;
  }
}
