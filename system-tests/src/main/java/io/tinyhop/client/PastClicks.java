package io.tinyhop.client;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import io.tinyhop.clicks.BatchFormat;
import io.tinyhop.clicks.Click;
import io.tinyhop.clicks.ClickBatch;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.concurrent.TimeoutException;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.bson.types.ObjectId;

/** Clicks with times and visitors of the caller's choosing, sent as a redirect-service would. */
public final class PastClicks {
  private PastClicks() {}

  public static Click on(
      Link link, Account owner, Instant time, String agent, String referrer, String network) {
    return new Click(
        time.toEpochMilli(),
        new ObjectId(link.id()),
        link.code(),
        new ObjectId(owner.id()),
        agent,
        referrer,
        network,
        "",
        false);
  }

  public static void send(Stack stack, Stream<Click> clicks) {
    ConnectionFactory factory = new ConnectionFactory();
    try {
      factory.setUri(requireNonNull(stack.serviceSettings().get("TINYHOP_RABBITMQ_URL")));
      try (var connection = factory.newConnection();
          Channel channel = connection.createChannel()) {
        channel.confirmSelect();
        for (var batches = clicks.gather(Gatherers.windowFixed(ClickBatch.LARGEST)).iterator();
            batches.hasNext(); ) {
          channel.basicPublish(
              "",
              "tinyhop.clicks.0",
              null,
              BatchFormat.encode(new ClickBatch(new ObjectId(), batches.next())));
        }
        channel.waitForConfirmsOrDie(60_000);
      }
    } catch (IOException
        | URISyntaxException
        | GeneralSecurityException
        | TimeoutException
        | InterruptedException e) {
      throw new IllegalStateException("The clicks could not be sent", e);
    }
  }
}
