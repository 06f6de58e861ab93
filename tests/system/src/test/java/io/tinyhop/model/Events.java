package io.tinyhop.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Promise 6: a webhook's events are true, and replaying them gives the owner's list. */
final class Events {
  private static final String SUBJECT = "promise 6: a replayed link";

  private Events() {}

  static void replay(World world, Listings listings, Model.Webhook webhook, List<JsonNode> events) {
    Map<Link, JsonNode> last = new HashMap<>();
    Set<Link> created = new HashSet<>(webhook.listThen.keySet());
    List<JsonNode> inOrder =
        events.stream()
            .filter(event -> event.at("/data").has("version"))
            .filter(
                event ->
                    !Instant.parse(event.required("timestamp").asText()).isBefore(webhook.since))
            .sorted(Comparator.comparingInt(event -> event.at("/data/version").asInt()))
            .toList();
    for (JsonNode event : inOrder) {
      Link link = listings.withId(event.at("/data/id").asText());
      String type = event.required("type").asText();
      if (link == null
          || (link.owner != webhook.owner() && !link.leftOwners.contains(webhook.owner()))) {
        throw Violation.of("promise 6: an event names a link that the owner never had", event);
      } else if (type.equals("link.created") && !created.add(link)) {
        throw Violation.of("promise 6: a link is created twice", link + ": " + event);
      } else if (type.equals("link.deleted") && !link.leftOwners.contains(webhook.owner())) {
        throw Violation.of(
            "promise 6: link.deleted names a link that was not deleted", link + ": " + event);
      }
      last.put(link, event);
    }
    Map<Link, Model.Listed> list = world.model.listOf(webhook.owner(), Link.Life.LIVE);
    for (Link link : world.model.links.values()) {
      JsonNode event = last.get(link);
      boolean isReplayed =
          event == null
              ? webhook.listThen.containsKey(link)
              : !event.get("type").asText().equals("link.deleted");
      if (isReplayed != list.containsKey(link)) {
        String fate = link.owner != webhook.owner() ? "handed over" : link.life.toString();
        throw Violation.soFar(
            "promise 6: the replay " + (isReplayed ? "keeps" : "lacks") + " a link that is " + fate,
            link + " of " + webhook.owner() + ", last told as " + event);
      } else if (isReplayed && event != null) {
        listings.checkFields(list.get(link), event.get("data"), SUBJECT);
      } else if (isReplayed && !list.get(link).equals(webhook.listThen.get(link))) {
        throw Violation.soFar(
            "promise 6: a change sends no event", link + " of " + webhook.owner());
      }
    }
  }
}
