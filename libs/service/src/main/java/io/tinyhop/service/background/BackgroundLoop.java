package io.tinyhop.service.background;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Repeats a step on a thread of its own until the service stops, for work that the scheduler cannot
 * run: it looks at its jobs once a second and may miss a look, so it suits neither a shorter or
 * steadier beat nor a step that blocks until there is work. A step that fails is tried again.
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
  private final OutageLog outages;

  public BackgroundLoop(String name, Duration pause, Step step) {
    this.pause = pause;
    this.step = step;
    this.outages = new OutageLog(name);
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
      } while (!stopped.await(
          (outages.isFailing() ? RETRY_PAUSE : pause).toMillis(), TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void runOnce() {
    try {
      step.run();
      outages.worked();
    } catch (Exception e) {
      outages.failed(e, isStopping());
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
