package io.tinyhop.redirect.recording;

import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.tinyhop.redirect.spool.Backlog;
import io.tinyhop.redirect.spool.MemoryBacklog;
import io.tinyhop.redirect.spool.OpenBatch;
import io.tinyhop.redirect.spool.Parcel;
import io.tinyhop.redirect.spool.Spool;
import io.tinyhop.redirect.spool.SpoolFolders;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Where sealed batches wait: in this process's spool or, while its disk fails, in memory. */
@Singleton
class Outbox {
  private static final Logger LOG = Logger.getLogger(Outbox.class);
  private static final long MEMORY_QUOTA = 32L << 20;

  @ConfigMapping(prefix = "tinyhop.spool")
  interface Settings {
    Path folder();

    MemorySize quota();
  }

  private final SpoolFolders folders;
  private final MemoryBacklog memory;
  private volatile @Nullable Spool spool;
  private boolean diskFails;

  Outbox(Settings settings, ClickLosses losses, MeterRegistry metrics) {
    folders = new SpoolFolders(settings.folder(), settings.quota().asLongValue(), losses);
    memory = new MemoryBacklog(MEMORY_QUOTA, losses);
    metrics.gauge("tinyhop.spool.bytes", this, Outbox::waitingBytes);
  }

  /** The first call takes up what an earlier process left. */
  OpenBatch newBatch(int size) throws IOException {
    return ownSpool().newBatch(size);
  }

  /** Only the sealer calls it. */
  void add(Parcel parcel) {
    try {
      ownSpool().append(parcel);
      diskFails = false;
    } catch (IOException e) {
      if (!diskFails) {
        LOG.errorf("The spool cannot be written, so clicks wait in memory: %s", e);
      }
      diskFails = true;
      memory.append(parcel);
    }
  }

  List<Backlog> backlogs() {
    Spool own = spool;
    return own == null ? List.of(memory) : List.of(memory, own);
  }

  SpoolFolders folders() {
    return folders;
  }

  long waitingBytes() {
    return backlogs().stream().mapToLong(Backlog::waitingBytes).sum();
  }

  /** Makes what has not been shipped survive a power cut. */
  void sync() throws IOException {
    Spool own = spool;
    if (own != null) {
      own.sync();
    }
  }

  private Spool ownSpool() throws IOException {
    Spool own = spool;
    if (own == null) {
      own = folders.claim();
      spool = own;
    }
    return own;
  }
}
