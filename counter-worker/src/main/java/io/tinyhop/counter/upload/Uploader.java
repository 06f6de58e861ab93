package io.tinyhop.counter.upload;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.clicklog.LogArchiver;
import io.tinyhop.settings.BackgroundLoop;
import io.tinyhop.stores.Leases;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;

/** Uploads on a thread of its own, so counting never waits for S3. One worker does it at a time. */
@Singleton
class Uploader {
  private static final String JOB = "click-log-upload";
  private static final Duration LEASE = Duration.ofSeconds(15);

  private final LogArchiver archiver;
  private final Leases leases;
  private final String holder = UUID.randomUUID().toString();
  private final BackgroundLoop loop = new BackgroundLoop(JOB, Duration.ofSeconds(1), this::round);
  private long renewAt = System.nanoTime();

  Uploader(LogArchiver archiver, Leases leases) {
    this.archiver = archiver;
    this.leases = leases;
  }

  void start(@Observes StartupEvent event) {
    if (archiver.hasRemote()) {
      loop.start();
    }
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  private void round() {
    boolean more = true;
    while (more && mayUpload()) {
      more = archiver.archiveSome(this::mayUpload);
    }
  }

  private boolean mayUpload() {
    long now = System.nanoTime();
    if (now - renewAt >= 0) {
      if (!leases.hold(JOB, holder, LEASE)) {
        return false;
      }
      renewAt = now + LEASE.dividedBy(3).toNanos();
    }
    return !loop.isStopping();
  }
}
