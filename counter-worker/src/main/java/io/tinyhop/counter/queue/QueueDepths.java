package io.tinyhop.counter.queue;

import com.rabbitmq.client.Channel;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.clicks.Broker;
import io.tinyhop.settings.BackgroundLoop;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks RabbitMQ how many batches wait, on a connection that a stuck commit cannot hold up. */
@Singleton
class QueueDepths {
  private final Broker broker;
  private final Map<String, Long> depths = new ConcurrentHashMap<>();
  private final BackgroundLoop loop =
      new BackgroundLoop("queue-depths", Duration.ofSeconds(5), this::measure);
  private @Nullable Channel channel;

  QueueDepths(Broker broker, MeterRegistry metrics) {
    this.broker = broker;
    clickQueues()
        .forEach(
            queue -> gauge("tinyhop.queue.batches", queue).tag("queue", queue).register(metrics));
    gauge("tinyhop.dead.letters", Broker.DEAD_LETTERS).register(metrics);
  }

  void start(@Observes StartupEvent event) {
    loop.start();
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  private Stream<String> clickQueues() {
    return IntStream.range(0, broker.queues()).mapToObj(broker::queueName);
  }

  /** Not a number while RabbitMQ does not answer, where zero would look like good news. */
  private Gauge.Builder<Supplier<Number>> gauge(String name, String queue) {
    return Gauge.builder(
        name,
        () -> Optional.ofNullable(depths.get(queue)).map(Long::doubleValue).orElse(Double.NaN));
  }

  private void measure() throws IOException, TimeoutException {
    try {
      if (channel == null) {
        channel = broker.open("queue-depths");
      }
      for (String queue : Stream.concat(clickQueues(), Stream.of(Broker.DEAD_LETTERS)).toList()) {
        depths.put(queue, channel.messageCount(queue));
      }
    } catch (IOException | RuntimeException e) {
      depths.clear();
      if (channel != null) {
        Broker.close(channel);
        channel = null;
      }
      throw e;
    }
  }
}
