package io.tinyhop.counter.queue;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.batches.Broker;
import io.tinyhop.counter.counting.Window;
import io.tinyhop.counter.counting.WindowCommitter;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.statistics.WorkerReports;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Subscribes to every queue. RabbitMQ lets one worker read each, and the others stand by. */
@Readiness
@Singleton
class QueueReaders implements HealthCheck {
  /** For deliveries that wait. A full window fits twice, so the next is at hand after a commit. */
  private final Semaphore room = new Semaphore(2 * Window.MOST_BYTES);

  private final List<QueueReader> readers;
  private final int slot;
  private final WorkerReports reports;

  QueueReaders(
      Broker broker,
      WindowCommitter committer,
      MeterRegistry metrics,
      @ConfigProperty(name = "tinyhop.worker-slot") int slot,
      WorkerReports reports,
      WindowLength length) {
    this.reports = reports;
    this.slot = slot;
    readers =
        IntStream.range(0, broker.queues())
            .mapToObj(
                queue ->
                    new QueueReader(
                        broker,
                        committer,
                        room,
                        queue,
                        priorityOf(slot, queue, broker.queues()),
                        length))
            .toList();
    for (QueueReader reader : readers) {
      Gauge.builder("tinyhop.queue.lag", reader::lagSeconds)
          .baseUnit("seconds")
          .tag("queue", reader.queue())
          .register(metrics);
    }
  }

  /** Worker 1 has first claim on the first queue, worker 2 on the second, and so on around. */
  private static int priorityOf(int slot, int queue, int queues) {
    return queues - Math.floorMod(queue - (slot - 1), queues);
  }

  void start(@Observes StartupEvent event) {
    readers.forEach(reader -> reader.loop().start());
  }

  void stop(@Observes ShutdownEvent event) {
    readers.parallelStream().forEach(reader -> reader.loop().close());
  }

  @Scheduled(every = "5s", concurrentExecution = SKIP)
  @OutlastsOutages
  void report() {
    if (readers.stream().allMatch(QueueReader::isSubscribed)) {
      double lag = readers.stream().mapToDouble(QueueReader::lagSeconds).max().orElse(0);
      reports.persistOrUpdate(new WorkerReports.Report(slot, Instant.now(), (long) lag));
    }
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("rabbitmq")
        .status(readers.stream().allMatch(QueueReader::isSubscribed))
        .build();
  }
}
