package io.tinyhop.counter.counting;

import static java.util.Objects.requireNonNull;

import io.tinyhop.batches.BatchFormat;
import io.tinyhop.batches.Click;
import io.tinyhop.batches.ClickBatch;
import io.tinyhop.counter.visitors.Visitors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Batches that are committed together. It costs one write for each link, however many clicks. */
public final class Window {
  /** The broker must be allowed to deliver more than this without an acknowledgement. */
  public static final int MOST_BATCHES = 1000;

  /** Of its batches, as they are encoded. */
  public static final int MOST_BYTES = 32 << 20;

  /** Bounds the memory. A worker that is behind gains by large windows, where links repeat. */
  private static final int MOST_LINKS = 200_000;

  private static final long MANY_CLICKS = 50_000;
  private static final long MOST_CLICKS = 600_000;

  private static final long SHORTEST_MILLIS = 1000;

  private record Part(Set<ObjectId> ids, Tally tally) {}

  private final Visitors visitors;
  private final int queue;
  private final Tally tally;

  /** Kept encoded, to be summed again if some turn out to have been counted. */
  private final Map<ObjectId, byte[]> batches = new LinkedHashMap<>();

  /** The last part that was summed again. Each step of its commit asks for it. */
  private @Nullable Part lastPart;

  private int deliveries;
  private long bytes;
  private long oldestClickMillis = Long.MAX_VALUE;

  Window(Visitors visitors, int queue) {
    this.visitors = visitors;
    this.queue = queue;
    this.tally = new Tally(visitors, queue);
  }

  /** Returns the batch's id. Throws, and stays as it was, when the batch cannot be read. */
  public ObjectId add(byte[] encoded) throws IOException {
    ClickBatch batch = BatchFormat.decode(encoded);
    if (!batches.containsKey(batch.id())) {
      tally.add(batch);
      batches.put(batch.id(), encoded);
      bytes += encoded.length;
      for (Click click : batch.clicks()) {
        oldestClickMillis = Math.min(oldestClickMillis, click.timeMillis());
      }
    }
    deliveries++;
    return batch.id();
  }

  /** {@code Long.MAX_VALUE} while there is no click. */
  public long oldestClickMillis() {
    return oldestClickMillis;
  }

  /** Whether it takes up enough memory to be worth collecting at once. */
  public boolean isLarge() {
    return tally.clicks() >= MANY_CLICKS;
  }

  public boolean isEmpty() {
    return batches.isEmpty();
  }

  /**
   * It stays open a millisecond for each link, since each costs MongoDB a write, up to the longest.
   */
  public boolean isDue(Duration age, Duration longest) {
    return age.toMillis() >= Math.clamp(tally.links(), SHORTEST_MILLIS, longest.toMillis())
        || isFull();
  }

  public boolean isFull() {
    return deliveries >= MOST_BATCHES
        || tally.links() >= MOST_LINKS
        || tally.clicks() >= MOST_CLICKS
        || bytes >= MOST_BYTES;
  }

  Set<ObjectId> ids() {
    return batches.keySet();
  }

  Tally tallyOf(Set<ObjectId> ids) {
    if (ids.size() == batches.size()) {
      return tally;
    }
    if (lastPart == null || !lastPart.ids().equals(ids)) {
      // Dropped first, so that two parts are never in memory together.
      lastPart = null;
      lastPart = new Part(Set.copyOf(ids), sumAgain(ids));
    }
    return lastPart.tally();
  }

  private Tally sumAgain(Set<ObjectId> ids) {
    Tally part = new Tally(visitors, queue);
    try {
      for (ObjectId id : ids) {
        part.add(BatchFormat.decode(requireNonNull(batches.get(id))));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("A batch that was read once cannot be read again", e);
    }
    return part;
  }
}
