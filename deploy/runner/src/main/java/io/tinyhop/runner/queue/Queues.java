package io.tinyhop.runner.queue;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import io.tinyhop.batches.BrokerUrl;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.StackException;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.TimeoutException;

/** Work on the click queues, over one connection. */
public final class Queues {

  public static final String FIRST = "tinyhop.clicks.0";

  /** What to do on a channel that has confirms turned on. */
  public interface Work<T> {
    T on(Channel channel) throws IOException, InterruptedException, TimeoutException;
  }

  private Queues() {}

  public static <T> T use(Stack stack, Work<T> work) {
    ConnectionFactory factory;
    try {
      factory = BrokerUrl.factoryFor(stack.setting("TINYHOP_RABBITMQ_URL", ""));
    } catch (IllegalArgumentException e) {
      throw new StackException(e.getMessage() + ".");
    }
    factory.setConnectionTimeout(5000);
    try (var connection = factory.newConnection()) {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      return work.on(channel);
    } catch (IOException | InterruptedException | TimeoutException | ShutdownSignalException e) {
      throw new StackException("RabbitMQ failed: " + Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
