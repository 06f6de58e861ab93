package io.tinyhop.redirect.spool;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongConsumer;

/** A backlog for when the disk fails. Past its quota it drops its oldest parcels. */
public final class MemoryBacklog implements Backlog {
  private final long quota;
  private final LongConsumer droppedClicks;
  private final Deque<Parcel> parcels = new ArrayDeque<>();
  private long bytes;
  private int peeked;

  public MemoryBacklog(long quota, LongConsumer droppedClicks) {
    this.quota = quota;
    this.droppedClicks = droppedClicks;
  }

  public synchronized void append(Parcel parcel) {
    parcels.addLast(parcel);
    bytes += parcel.body().length;
    while (bytes > quota) {
      droppedClicks.accept(removeOldest().clicks());
    }
  }

  @Override
  public synchronized List<Parcel> peek(int most) {
    peeked = Math.min(most, parcels.size());
    return parcels.stream().limit(peeked).toList();
  }

  @Override
  public synchronized void confirm() {
    while (peeked > 0) {
      removeOldest();
    }
  }

  @Override
  public synchronized long waitingBytes() {
    return bytes;
  }

  private Parcel removeOldest() {
    Parcel oldest = parcels.removeFirst();
    bytes -= oldest.body().length;
    peeked = Math.max(0, peeked - 1);
    return oldest;
  }
}
