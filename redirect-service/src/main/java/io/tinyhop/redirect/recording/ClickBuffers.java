package io.tinyhop.redirect.recording;

import io.tinyhop.batches.Broker;
import io.tinyhop.batches.Click;
import io.tinyhop.redirect.spool.OpenBatch;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Collects clicks in an open batch for each queue: in the spool's files or, failing that, in the
 * heap.
 */
@Singleton
public class ClickBuffers {
  private static final Logger LOG = Logger.getLogger(ClickBuffers.class);

  /** Reached only when the sealer hangs, on a disk that does not answer, say. */
  private static final int MOST_HEAP_BYTES = 48 << 20;

  private static final int LARGEST_BATCH_BYTES = 768 << 10;
  private static final int SMALLEST_BATCH_BYTES = 64 << 10;

  /** A batch of so many clicks waits for more: each agent and referrer in it is written once. */
  private static final int BUSY = 500;

  private static final int MOST_ROUNDS_OPEN = 3;

  private final Broker broker;
  private final Outbox outbox;
  private final ClickLosses losses;
  private final int batchBytes;
  private final List<Lane> lanes;
  private final Queue<OpenBatch> free = new ConcurrentLinkedQueue<>();
  private final Queue<OpenBatch> closed = new ConcurrentLinkedQueue<>();
  private final Semaphore heap = new Semaphore(MOST_HEAP_BYTES);
  private int files;

  ClickBuffers(Broker broker, Outbox outbox, ClickLosses losses) {
    this.broker = broker;
    this.outbox = outbox;
    this.losses = losses;
    batchBytes = Math.max(SMALLEST_BATCH_BYTES, LARGEST_BATCH_BYTES / broker.queues());
    lanes = IntStream.range(0, broker.queues()).mapToObj(Lane::new).toList();
  }

  public void add(Click click) {
    if (!lanes.get(broker.queueOf(click.link())).add(click)) {
      losses.accept(1);
    }
  }

  /**
   * Makes the files that are still missing: for each queue one to fill and one to seal, and spares.
   */
  void makeFiles() {
    try {
      for (; files < 2 * lanes.size() + 3; files++) {
        free.add(outbox.newBatch(batchBytes));
      }
    } catch (IOException e) {
      LOG.debug("Open batches are kept in the heap", e);
    }
  }

  /** Moves the batches that are due, or all, to the outbox. */
  void seal(boolean all) {
    lanes.forEach(lane -> lane.closeIfDue(all));
    for (OpenBatch batch; (batch = closed.poll()) != null; ) {
      outbox.add(batch.seal());
      if (batch.isInFile()) {
        batch.clear();
        free.add(batch);
      } else {
        heap.release(batchBytes);
      }
    }
  }

  private final class Lane {
    private final int queue;
    private @Nullable OpenBatch open;
    private int rounds;

    Lane(int queue) {
      this.queue = queue;
    }

    synchronized boolean add(Click click) {
      if (open == null) {
        open = free.poll();
        if (open == null) {
          if (!heap.tryAcquire(batchBytes)) {
            return false;
          }
          open = OpenBatch.inHeap(batchBytes);
        }
        open.begin(queue);
        rounds = 0;
      }
      open.add(click);
      if (open.isFull()) {
        closeIfDue(true);
      }
      return true;
    }

    synchronized void closeIfDue(boolean now) {
      if (open != null && (now || open.count() < BUSY || ++rounds >= MOST_ROUNDS_OPEN)) {
        closed.add(open);
        open = null;
      }
    }
  }
}
