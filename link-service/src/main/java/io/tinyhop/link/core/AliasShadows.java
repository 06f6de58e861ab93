package io.tinyhop.link.core;

import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkNames;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.bson.types.ObjectId;

/**
 * Finds aliases that would take visits from another owner's link, or from a blocked one. A visit to
 * {@code /menu.} goes to {@code menu} unless {@code menu.} exists, and one to {@code /jira/1} goes
 * to {@code jira}, if that forwards its path.
 */
@Singleton
public class AliasShadows {
  private final LinkNames names;
  private final LinkAddresses addresses;

  AliasShadows(LinkNames names, LinkAddresses addresses) {
    this.names = names;
    this.addresses = addresses;
  }

  /** Those of some keys that an owner may not have, and why. */
  public Map<String, TakenBy> among(List<String> keys, ObjectId owner) {
    return among(keys, owner, _ -> true);
  }

  private Map<String, TakenBy> among(
      List<String> keys, ObjectId owner, Predicate<LinkNames.Rival> losesVisits) {
    Map<String, TakenBy> refused = new HashMap<>();
    names.forEachRival(
        keys,
        rival -> {
          if (!losesVisits.test(rival)) {
            return;
          } else if (!rival.link().owner().equals(owner)) {
            refused.put(rival.key(), rival.isAbove() ? TakenBy.GO_LINK : TakenBy.SHORTER_CODE);
          } else if (rival.link().blocked()) {
            refused.put(rival.key(), TakenBy.OWN_BLOCKED_LINK);
          }
        });
    return refused;
  }

  void check(String key, ObjectId owner) {
    refuseAny(among(List.of(key), owner));
  }

  /** For a link that is to become a go-link, and so take the paths under its codes. */
  void checkPathsUnder(Link link) {
    refuseAny(
        among(
            link.codes().stream().map(code -> addresses.keyOn(link.domain(), code)).toList(),
            link.owner(),
            LinkNames.Rival::isAbove));
  }

  private static void refuseAny(Map<String, TakenBy> refused) {
    refused.values().stream()
        .findAny()
        .ifPresent(
            holder -> {
              throw holder.refusal();
            });
  }
}
