package io.tinyhop.redirect.clicks;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jboss.logging.Logger;

/** Counts the clicks that there was no room to keep. */
@Singleton
class ClickLosses implements LongConsumer {
  private static final Logger LOG = Logger.getLogger(ClickLosses.class);

  private final Counter dropped;
  private final AtomicLong loggedMinute = new AtomicLong();

  ClickLosses(MeterRegistry metrics) {
    dropped = metrics.counter("tinyhop.clicks.dropped");
  }

  @Override
  public void accept(long clicks) {
    dropped.increment((double) clicks);
    long minute = TimeUnit.MILLISECONDS.toMinutes(System.currentTimeMillis());
    if (clicks > 0 && loggedMinute.getAndSet(minute) != minute) {
      LOG.errorf("No room for clicks that wait for RabbitMQ: %.0f dropped so far", dropped.count());
    }
  }
}
