package io.tinyhop.runner.demo;

import io.tinyhop.batches.BatchFormat;
import io.tinyhop.batches.Click;
import io.tinyhop.batches.ClickBatch;
import io.tinyhop.runner.Stack;
import io.tinyhop.runner.queue.Queues;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.bson.types.ObjectId;

/** Puts clicks of any date in the first queue, as a redirect-service would. */
public final class ClickSender {
  private ClickSender() {}

  public static void send(Stack stack, Stream<Click> clicks) {
    Queues.use(
        stack,
        channel -> {
          for (var batches = clicks.gather(Gatherers.windowFixed(ClickBatch.LARGEST)).iterator();
              batches.hasNext(); ) {
            channel.basicPublish(
                "",
                Queues.FIRST,
                null,
                BatchFormat.encode(new ClickBatch(new ObjectId(), batches.next())));
          }
          channel.waitForConfirmsOrDie(60_000);
          return true;
        });
  }
}
