package io.tinyhop.counter.upload;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.clicklog.LogArchiver;
import io.tinyhop.clicklog.LogEraser;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.stores.Leases;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * Uploads and erases beside the counting, so counting never waits for S3. One worker does it at a
 * time.
 */
@Singleton
class Uploader {
  private static final String JOB = "click-log-upload";
  private static final Duration LEASE = Duration.ofSeconds(15);

  private final Shutdown shutdown;
  private final LogArchiver archiver;
  private final LogEraser eraser;
  private final Leases leases;

  private long renewAt = System.nanoTime();

  Uploader(LogArchiver archiver, Leases leases, Shutdown shutdown, LogEraser eraser) {
    this.eraser = eraser;
    this.shutdown = shutdown;
    this.archiver = archiver;
    this.leases = leases;
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void round() {
    try {
      eraser.eraseWhatIsDue(this::mayUpload);
    } finally {
      boolean more = archiver.hasRemote();
      while (more && mayUpload()) {
        more = archiver.archiveSome(this::mayUpload);
      }
    }
  }

  private boolean mayUpload() {
    long now = System.nanoTime();
    if (now - renewAt >= 0) {
      if (!leases.hold(JOB, LEASE)) {
        return false;
      }
      renewAt = now + LEASE.dividedBy(3).toNanos();
    }
    return !shutdown.hasBegun();
  }
}
