package io.tinyhop.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which destinations each audience may know: promises 3 and 4. An audience is a {@link Party}, a
 * team's key or a webhook. What was once rightly known stays so.
 */
final class Secrets {
  private final Set<Integer> open = new HashSet<>();
  private final Map<Object, Set<Integer>> known = new HashMap<>();

  /** A team stands for all that it has had, which its statistics and histories still tell. */
  void spread(Model model) {
    for (Link link : model.links.values()) {
      link.terms.destinations().forEach(to -> link.words.add(to.word()));
      tell(link.owner, link.words);
      if (model.isForStaff(link.site) && !link.isHidden(model.now)) {
        Stream.concat(Party.PEOPLE.stream(), Stream.of(Party.STRANGER))
            .forEach(staff -> tell(staff, link.words));
      } else if (!link.isHidden(model.now)) {
        open.addAll(link.words);
      }
    }
    for (By by : model.people.callers()) {
      if (model.people.roleOf(by) != Role.NONE) {
        tell(audienceOf(model, by), Set.copyOf(knownTo(by.owner())));
      }
    }
    model.webhooks.values().stream()
        .filter(Model.Webhook::works)
        .forEach(webhook -> tell(webhook, knownTo(webhook.owner())));
  }

  static Object audienceOf(Model model, By by) {
    return by.caller().isTeam() ? model.people.keys.get(by.key()) : by.caller();
  }

  void tell(Object audience, Set<Integer> words) {
    knownTo(audience).addAll(words);
  }

  /** An admin can find anyone's links. A webhook has no business with another owner's open ones. */
  boolean mayKnow(Object audience, int word) {
    return audience == Party.ADMIN
        || knownTo(audience).contains(word)
        || (open.contains(word) && !(audience instanceof Model.Webhook));
  }

  private Set<Integer> knownTo(Object audience) {
    return known.computeIfAbsent(audience, _ -> new HashSet<>());
  }
}
