package io.tinyhop.link.adapters.webhooks;

import io.tinyhop.events.Deliveries;
import io.tinyhop.events.Deliveries.Delivery;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A delivery, as the API shows it. */
record DeliveryView(
    String id,
    String type,
    Instant createdAt,
    String state,
    int attempts,
    Deliveries.@Nullable Attempt lastAttempt,
    @Nullable Instant nextAttemptAt) {

  static DeliveryView of(Delivery delivery) {
    Deliveries.Attempt last = delivery.last();
    String state =
        delivery.nextAt() != null
            ? "waiting"
            : last != null && last.error() == null ? "delivered" : "failed";
    return new DeliveryView(
        delivery.id().toHexString(),
        delivery.type(),
        delivery.createdAt(),
        state,
        delivery.attempts(),
        last,
        delivery.nextAt());
  }
}
