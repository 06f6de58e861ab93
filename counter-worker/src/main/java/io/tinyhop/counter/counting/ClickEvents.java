package io.tinyhop.counter.counting;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import io.tinyhop.clicklog.LogPart;
import io.tinyhop.events.Deliveries;
import io.tinyhop.events.EventType;
import io.tinyhop.events.Webhooks;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bson.types.ObjectId;

/** Puts a window's clicks in the webhooks' outbox, as the log has already encoded them. */
@Singleton
class ClickEvents {
  private final Webhooks webhooks;
  private final Deliveries deliveries;

  ClickEvents(Webhooks webhooks, Deliveries deliveries) {
    this.webhooks = webhooks;
    this.deliveries = deliveries;
  }

  void add(ClientSession transaction, List<LogPart> parts) {
    Map<ObjectId, List<LogPart>> byOwner =
        parts.stream().collect(Collectors.groupingBy(LogPart::account));
    deliveries.add(
        transaction,
        webhooks.of(byOwner.keySet()).stream()
            .filter(webhook -> webhook.wants(EventType.CLICKED))
            .flatMap(
                webhook ->
                    byOwner.getOrDefault(webhook.owner(), List.of()).stream()
                        .map(
                            part ->
                                Deliveries.Delivery.sharing(
                                    webhook.id(),
                                    EventType.CLICKED.label(),
                                    part.writtenAt(),
                                    requireNonNull(part.body()))))
            .toList());
  }
}
