package io.tinyhop.link.core.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tinyhop.events.Deliveries.Delivery;
import io.tinyhop.events.EventType;
import io.tinyhop.events.Webhooks.Webhook;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.links.Link;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;

/** Makes the deliveries of an event about a link. */
@Singleton
class LinkEvents {
  private final LinkViews views;
  private final ObjectMapper json;

  LinkEvents(LinkViews views, ObjectMapper json) {
    this.views = views;
    this.json = json;
  }

  /** For those of some webhooks that want it. */
  List<Delivery> of(EventType type, Link link, Instant at, List<Webhook> webhooks) {
    List<Webhook> wanting =
        webhooks.stream()
            .filter(
                webhook ->
                    webhook.owner().equals(link.owner())
                        && webhook.wants(type)
                        && !webhook.since().isAfter(at))
            .toList();
    if (wanting.isEmpty()) {
      return List.of();
    }
    byte[] data =
        json.valueToTree(views.of(link, type == EventType.CREATED)).toString().getBytes(UTF_8);
    return wanting.stream()
        .map(webhook -> Delivery.of(webhook.id(), type.label(), at, data))
        .toList();
  }
}
