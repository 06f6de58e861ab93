package io.tinyhop.api.memory;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A number of bytes, of which one caller may hold a share. A caller's requests wait in the order of
 * their arrival, and callers take turns.
 */
final class MemoryPool {
  /** Bytes that are held until it is closed. */
  final class Reservation implements AutoCloseable {
    private final Holder holder;
    private final long bytes;
    private final CountDownLatch granted = new CountDownLatch(1);
    private boolean closed;

    private Reservation(Holder holder, long bytes) {
      this.holder = holder;
      this.bytes = bytes;
    }

    @Override
    public void close() {
      release(this);
    }
  }

  private static final class Holder {
    final String caller;
    final Deque<Reservation> waiting = new ArrayDeque<>();
    long held;

    Holder(String caller) {
      this.caller = caller;
    }
  }

  private final long size;
  private final long share;
  private final int mostWaiting;
  private final Map<String, Holder> holders = new HashMap<>();

  /** Those who wait, the longest unserved first. */
  private final Set<Holder> turns = new LinkedHashSet<>();

  private long held;

  MemoryPool(long size, long share, int mostWaiting) {
    this.size = size;
    this.share = share;
    this.mostWaiting = mostWaiting;
  }

  /** Empty when no room came in time. More than a share goes only to a caller who holds nothing. */
  Optional<Reservation> reserve(String caller, long bytes, Duration patience) {
    Reservation wanted;
    synchronized (this) {
      Holder holder = holders.computeIfAbsent(caller, Holder::new);
      wanted = new Reservation(holder, bytes);
      if (holder.waiting.isEmpty() && grant(wanted)) {
        return Optional.of(wanted);
      } else if (holder.waiting.size() >= mostWaiting) {
        return Optional.empty();
      }
      holder.waiting.add(wanted);
      turns.add(holder);
    }
    try {
      if (wanted.granted.await(patience.toNanos(), TimeUnit.NANOSECONDS)) {
        return Optional.of(wanted);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    wanted.close();
    return Optional.empty();
  }

  synchronized long held() {
    return held;
  }

  private boolean grant(Reservation wanted) {
    Holder holder = wanted.holder;
    if (held + wanted.bytes > size || (holder.held > 0 && holder.held + wanted.bytes > share)) {
      return false;
    }
    held += wanted.bytes;
    holder.held += wanted.bytes;
    wanted.granted.countDown();
    return true;
  }

  private synchronized void release(Reservation ended) {
    if (ended.closed) {
      return;
    }
    ended.closed = true;
    Holder holder = ended.holder;
    if (ended.granted.getCount() == 0) {
      held -= ended.bytes;
      holder.held -= ended.bytes;
    } else {
      holder.waiting.remove(ended);
    }
    if (holder.waiting.isEmpty()) {
      turns.remove(holder);
      if (holder.held == 0) {
        holders.remove(holder.caller);
      }
    }
    serveWaiting();
  }

  private void serveWaiting() {
    for (boolean served = !turns.isEmpty(); served; ) {
      served = false;
      for (Holder next : List.copyOf(turns)) {
        if (grant(next.waiting.element())) {
          served = true;
          next.waiting.remove();
          turns.remove(next);
          if (!next.waiting.isEmpty()) {
            turns.add(next);
          }
        }
      }
    }
  }
}
