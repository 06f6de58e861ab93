package io.tinyhop.redirect.recording;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.MessageProperties;
import io.tinyhop.batches.Broker;
import io.tinyhop.redirect.spool.Backlog;
import io.tinyhop.redirect.spool.Parcel;
import io.tinyhop.redirect.spool.Spool;
import io.tinyhop.service.background.BackgroundLoop;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Publishes waiting batches, and forgets them only once RabbitMQ has confirmed them. After any
 * doubt it sends the same bytes again, and the worker counts them once.
 */
@Singleton
public class Shipper {
  private static final int MOST_UNCONFIRMED = 64;
  private static final Duration CONFIRM_DEADLINE = Duration.ofSeconds(5);
  private static final long ORPHAN_SEARCH_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Broker broker;
  private final Outbox outbox;
  private final Semaphore work = new Semaphore(0);
  private final BackgroundLoop loop =
      new BackgroundLoop("click-shipper", Duration.ZERO, this::round);
  private @Nullable Channel channel;
  private @Nullable Spool orphan;
  private long nextOrphanSearch = System.nanoTime();
  private volatile boolean blocked;
  private volatile boolean returned;
  private volatile long lastRound = System.nanoTime();

  Shipper(Broker broker, Outbox outbox) {
    this.broker = broker;
    this.outbox = outbox;
  }

  void start() {
    loop.start();
  }

  /** Whether RabbitMQ has lately taken what there was to send. */
  public boolean isShipping() {
    return System.nanoTime() - lastRound < TimeUnit.SECONDS.toNanos(20);
  }

  void wake() {
    work.release();
  }

  /** Gives the last batches a moment to leave. Any that stay are shipped by the next process. */
  void finish() {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(3);
    while (outbox.waitingBytes() > 0 && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
    loop.close();
  }

  private void round() throws IOException, InterruptedException, TimeoutException {
    Channel open = connected();
    boolean shipped = false;
    try {
      for (Backlog backlog : outbox.backlogs()) {
        shipped |= ship(backlog, open);
      }
      shipped |= shipOrphan(open);
    } catch (IOException | TimeoutException | RuntimeException e) {
      channel = null;
      Broker.close(open);
      throw e;
    }
    lastRound = System.nanoTime();
    if (!shipped && work.tryAcquire(1, TimeUnit.SECONDS)) {
      work.drainPermits();
    }
  }

  private boolean ship(Backlog backlog, Channel open)
      throws IOException, InterruptedException, TimeoutException {
    List<Parcel> parcels = backlog.peek(MOST_UNCONFIRMED);
    if (!parcels.isEmpty()) {
      for (Parcel parcel : parcels) {
        open.basicPublish(
            "",
            broker.queueName(parcel.queue()),
            true,
            MessageProperties.MINIMAL_PERSISTENT_BASIC,
            parcel.body());
      }
      awaitConfirms(open);
    }
    backlog.confirm();
    return !parcels.isEmpty();
  }

  private void awaitConfirms(Channel open)
      throws IOException, InterruptedException, TimeoutException {
    while (true) {
      try {
        // A batch for a queue that someone deleted is returned, and then confirmed all the same.
        if (!open.waitForConfirms(CONFIRM_DEADLINE.toMillis()) || returned) {
          throw new IOException("RabbitMQ refused a batch: its queue is full or missing");
        }
        return;
      } catch (TimeoutException e) {
        // Under an alarm, new connections would only pile up at the broker.
        if (!blocked) {
          throw e;
        }
      }
    }
  }

  /** Ships from a spool that a stopped process left behind. */
  private boolean shipOrphan(Channel open)
      throws IOException, InterruptedException, TimeoutException {
    if (orphan == null && System.nanoTime() - nextOrphanSearch >= 0) {
      nextOrphanSearch = System.nanoTime() + ORPHAN_SEARCH_NANOS;
      orphan = outbox.folders().adoptOrphan().orElse(null);
    }
    Spool adopted = orphan;
    if (adopted == null) {
      return false;
    }
    if (!ship(adopted, open)) {
      orphan = null;
      adopted.close();
    }
    return true;
  }

  private Channel connected() throws IOException, TimeoutException {
    Channel open = channel;
    if (open != null && !open.isOpen()) {
      Broker.close(open);
      open = null;
    }
    if (open == null) {
      open = broker.open("redirect-service");
      blocked = false;
      returned = false;
      open.getConnection().addBlockedListener(_ -> blocked = true, () -> blocked = false);
      open.addReturnListener(_ -> returned = true);
      open.confirmSelect();
      channel = open;
    }
    return open;
  }
}
