package io.tinyhop.redirect.recording;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.tinyhop.service.background.OnceAMinute;
import jakarta.inject.Singleton;
import java.util.function.LongConsumer;
import org.jboss.logging.Logger;

/** Counts the clicks that there was no room to keep. */
@Singleton
class ClickLosses implements LongConsumer {
  private static final Logger LOG = Logger.getLogger(ClickLosses.class);

  private final Counter dropped;
  private final OnceAMinute warnings = new OnceAMinute();

  ClickLosses(MeterRegistry metrics) {
    dropped = metrics.counter("tinyhop.clicks.dropped");
  }

  @Override
  public void accept(long clicks) {
    dropped.increment((double) clicks);
    if (clicks > 0 && warnings.isDue()) {
      LOG.errorf("No room for clicks that wait for RabbitMQ: %.0f dropped so far", dropped.count());
    }
  }
}
