package io.tinyhop.settings;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Repeats a step on a thread of its own until the service stops. A step that fails is tried again,
 * and an outage is logged when it starts and when it ends, not on every try.
 */
public final class BackgroundLoop implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(BackgroundLoop.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final Duration STOP_WAIT = Duration.ofSeconds(3);

  /** One round of work. */
  @FunctionalInterface
  public interface Step {
    void run() throws Exception;
  }

  private final Duration pause;
  private final Step step;
  private final Thread thread;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private boolean failing;

  public BackgroundLoop(String name, Duration pause, Step step) {
    this.pause = pause;
    this.step = step;
    this.thread = Thread.ofPlatform().name(name).daemon().unstarted(this::repeat);
  }

  public void start() {
    thread.start();
  }

  public boolean isStopping() {
    return stopped.getCount() == 0;
  }

  private void repeat() {
    try {
      do {
        runOnce();
      } while (!stopped.await((failing ? RETRY_PAUSE : pause).toMillis(), TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void runOnce() {
    try {
      step.run();
      if (failing) {
        LOG.infof("%s works again", thread.getName());
      }
      failing = false;
    } catch (Exception e) {
      if (!failing && !isStopping()) {
        LOG.warnf("%s failed, and keeps trying: %s", thread.getName(), e);
        LOG.debug("The failure in full", e);
      }
      failing = true;
    }
  }

  /** Lets the step under way finish. It is not interrupted, which would close its files. */
  @Override
  public void close() {
    stopped.countDown();
    try {
      if (thread.isAlive() && !thread.join(STOP_WAIT)) {
        LOG.infof("%s is still waiting for a server, and is left behind", thread.getName());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
