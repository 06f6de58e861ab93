package io.tinyhop.runner.queue;

import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.MessageProperties;
import io.tinyhop.batches.Broker;
import io.tinyhop.runner.Stack;

/** The batches that a worker could not read or count. */
public final class DeadLetters {

  private DeadLetters() {}

  public static long count(Stack stack) {
    return Queues.use(stack, channel -> channel.messageCount(Broker.DEAD_LETTERS));
  }

  /** Returns how many were sent back. One that is sent twice is still counted once. */
  public static long replay(Stack stack) {
    return Queues.use(
        stack,
        channel -> {
          // Any queue will do, and this one always exists. A missing one would swallow the batches.
          channel.queueDeclarePassive(Queues.FIRST);
          // Those that fail again come round behind these, and are left.
          long waiting = channel.messageCount(Broker.DEAD_LETTERS);
          long sent = 0;
          for (GetResponse letter;
              sent < waiting && (letter = channel.basicGet(Broker.DEAD_LETTERS, false)) != null;
              sent++) {
            channel.basicPublish(
                "", Queues.FIRST, MessageProperties.MINIMAL_PERSISTENT_BASIC, letter.getBody());
            channel.waitForConfirmsOrDie(30_000);
            channel.basicAck(letter.getEnvelope().getDeliveryTag(), false);
          }
          return sent;
        });
  }
}
