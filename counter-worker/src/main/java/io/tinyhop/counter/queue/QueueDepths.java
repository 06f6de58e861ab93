package io.tinyhop.counter.queue;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.rabbitmq.client.Channel;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.batches.Broker;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.inject.Singleton;
import java.io.IOException;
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

  private @Nullable Channel channel;

  QueueDepths(Broker broker, MeterRegistry metrics) {
    this.broker = broker;
    clickQueues()
        .forEach(
            queue -> gauge("tinyhop.queue.batches", queue).tag("queue", queue).register(metrics));
    gauge("tinyhop.dead.letters", Broker.DEAD_LETTERS).register(metrics);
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

  @Scheduled(every = "5s", concurrentExecution = SKIP)
  @OutlastsOutages
  void measure() throws IOException, TimeoutException {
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
