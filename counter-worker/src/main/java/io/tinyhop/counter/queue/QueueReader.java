package io.tinyhop.counter.queue;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import io.quarkus.runtime.Quarkus;
import io.tinyhop.batches.Broker;
import io.tinyhop.counter.counting.Window;
import io.tinyhop.counter.counting.WindowCommitter;
import io.tinyhop.service.background.BackgroundLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.bson.types.ObjectId;
import org.jboss.logging.Logger;

/** Reads one queue window by window, and acknowledges a window only after its commit. */
final class QueueReader {
  private static final Logger LOG = Logger.getLogger(QueueReader.class);

  /** A window, and the next one filling during its commit. It is also a quorum queue's maximum. */
  private static final int PREFETCH = 2 * Window.MOST_BATCHES;

  private final Broker broker;
  private final WindowCommitter committer;

  private final Semaphore room;
  private final int number;
  private final String queue;
  private final int priority;
  private final BackgroundLoop loop;
  private volatile boolean subscribed;
  private volatile long oldestClickMillis = Long.MAX_VALUE;

  private final WindowLength length;

  QueueReader(
      Broker broker,
      WindowCommitter committer,
      Semaphore room,
      int number,
      int priority,
      WindowLength length) {
    this.length = length;

    this.room = room;
    this.number = number;
    this.broker = broker;
    this.committer = committer;
    this.queue = broker.queueName(number);
    this.priority = priority;
    this.loop =
        new BackgroundLoop(
            "reader of " + queue, Duration.ofSeconds(1), this::readUntilDisconnected);
  }

  BackgroundLoop loop() {
    return loop;
  }

  String queue() {
    return queue;
  }

  /** The age of the oldest click in hand. It keeps growing while a commit is stuck. */
  double lagSeconds() {
    return Math.max(0, System.currentTimeMillis() - oldestClickMillis) / 1000.0;
  }

  boolean isSubscribed() {
    return subscribed;
  }

  /**
   * Deliveries and their tags never outlive their channel, so no tag can settle another message.
   */
  private void readUntilDisconnected() throws IOException, InterruptedException, TimeoutException {
    Channel channel = broker.open("counter-worker");
    try (Inbox inbox = new Inbox(room)) {
      channel.basicQos(PREFETCH);
      subscribed = true;
      channel.basicConsume(
          queue,
          false,
          Map.of("x-priority", priority),
          (_, delivery) -> inbox.add(delivery),
          _ -> subscribed = false);
      var intake = new Intake(committer.newWindow(number));
      while (subscribed && channel.isOpen() && !loop.isStopping()) {
        inbox.askAgain(channel);
        fill(intake, inbox);
        boolean wasLarge = intake.window.isLarge();
        intake = count(intake, channel, inbox);
        if (wasLarge) {
          // The heap is nearly all garbage now. Left alone, the serial collector grows it to -Xmx.
          System.gc();
        }
      }
    } catch (Error e) {
      // It would end this thread alone, and leave a worker that runs and counts nothing.
      LOG.fatalf(e, "The reader of %s cannot go on, so the worker stops", queue);
      Quarkus.asyncExit(1);
      throw e;
    } finally {
      subscribed = false;
      oldestClickMillis = Long.MAX_VALUE;
      Broker.close(channel);
    }
  }

  private void fill(Intake intake, Inbox inbox) throws InterruptedException {
    // A second with no delivery ends the window too: there is nothing to gain by waiting.
    for (Delivery next;
        !intake.window.isFull() && (next = inbox.poll(Duration.ofSeconds(1))) != null; ) {
      intake.add(next);
      oldestClickMillis = intake.window.oldestClickMillis();
      if (intake.isDue(length.longest()) || loop.isStopping()) {
        break;
      }
    }
  }

  /** Commits and settles one window. Returns the next, which has been filling between the steps. */
  private Intake count(Intake intake, Channel channel, Inbox inbox)
      throws IOException, InterruptedException {
    var next = new Intake(committer.newWindow(number));
    if (!intake.window.isEmpty()) {
      Set<ObjectId> failed =
          committer.commit(
              intake.window,
              () -> {
                for (Delivery waiting;
                    !next.window.isFull() && (waiting = inbox.poll(Duration.ZERO)) != null; ) {
                  next.add(waiting);
                }
              });
      oldestClickMillis = next.window.oldestClickMillis();
      // One by one: acknowledging all up to a tag would include those that the inbox deferred.
      for (Map.Entry<Long, ObjectId> batch : intake.batchesByTag.entrySet()) {
        if (failed.contains(batch.getValue())) {
          deadLetter(channel, batch.getKey(), "cannot be counted: " + batch.getValue());
        } else {
          channel.basicAck(batch.getKey(), false);
        }
      }
    }
    for (Map.Entry<Long, Exception> batch : intake.unreadableByTag.entrySet()) {
      deadLetter(channel, batch.getKey(), "cannot be read: " + batch.getValue());
    }
    return next;
  }

  private void deadLetter(Channel channel, long tag, String reason) throws IOException {
    // While the worker is taken apart, a failure says nothing of the batch, which stays queued.
    if (!loop.isStopping()) {
      LOG.errorf("Moving a batch to %s, as it %s", Broker.DEAD_LETTERS, reason);
      channel.basicReject(tag, /* requeue= */ false);
    }
  }
}
