package io.tinyhop.counter.queue;

import com.rabbitmq.client.Delivery;
import io.tinyhop.counter.counting.Window;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bson.types.ObjectId;

/** A window that is being filled, and the deliveries that are settled with it. */
final class Intake {

  final Window window;
  final Map<Long, ObjectId> batchesByTag = new LinkedHashMap<>();
  final Map<Long, Exception> unreadableByTag = new LinkedHashMap<>();

  private long openedAt;

  Intake(Window window) {
    this.window = window;
  }

  void add(Delivery delivery) {
    if (window.isEmpty()) {
      openedAt = System.nanoTime();
    }
    long tag = delivery.getEnvelope().getDeliveryTag();
    try {
      batchesByTag.put(tag, window.add(delivery.getBody()));
    } catch (IOException | RuntimeException e) {
      unreadableByTag.put(tag, e);
    }
  }

  boolean isDue(Duration longest) {
    return window.isDue(Duration.ofNanos(System.nanoTime() - openedAt), longest)
        || !unreadableByTag.isEmpty();
  }
}
