package io.tinyhop.redirect.recording;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.service.background.BackgroundLoop;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;

/** Seals the buffered clicks into batches ten times a second, and once more on the way out. */
@Singleton
class ClickSealer {
  private static final Duration INTERVAL = Duration.ofMillis(100);
  private static final int ROUNDS_BETWEEN_SYNCS = 10;

  private final ClickBuffers buffers;

  private final Outbox outbox;
  private final Shipper shipper;
  private final BackgroundLoop loop = new BackgroundLoop("click-sealer", INTERVAL, this::round);
  private int roundsBehind;

  ClickSealer(ClickBuffers buffers, Outbox outbox, Shipper shipper) {
    this.buffers = buffers;

    this.outbox = outbox;
    this.shipper = shipper;
  }

  void start(@Observes StartupEvent event) {
    buffers.makeFiles();
    loop.start();
    shipper.start();
  }

  /** Runs after the last request has been answered. */
  void stop(@Observes ShutdownEvent event) throws IOException {
    loop.close();
    buffers.seal(/* all= */ true);
    shipper.wake();
    shipper.finish();
    outbox.sync();
  }

  private void round() throws IOException {
    // While RabbitMQ keeps up, it has the clicks on its disk before ours would.
    roundsBehind = outbox.waitingBytes() == 0 ? 0 : roundsBehind + 1;
    buffers.seal(/* all= */ false);
    shipper.wake();
    buffers.makeFiles();
    if (roundsBehind >= ROUNDS_BETWEEN_SYNCS) {
      roundsBehind = 0;
      outbox.sync();
    }
  }
}
