package io.tinyhop.redirect.spool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** The numbered spools under one root, which the replicas on a machine may share. */
public final class SpoolFolders {
  private static final Logger LOG = Logger.getLogger(SpoolFolders.class);

  private final Path root;
  private final long quota;
  private final LongConsumer droppedClicks;

  /** Not opened twice: closing a second channel to a file would end this process's lock on it. */
  private final Map<Path, Spool> opened = new HashMap<>();

  public SpoolFolders(Path root, long quota, LongConsumer droppedClicks) {
    this.root = root;
    this.quota = quota;
    this.droppedClicks = droppedClicks;
  }

  /** The first spool that nobody has, with whatever it still holds. */
  public synchronized Spool claim() throws IOException {
    for (int number = 0; ; number++) {
      Optional<Spool> spool = tryOpen(root.resolve(Integer.toString(number)));
      if (spool.isPresent()) {
        return spool.get();
      }
    }
  }

  /** A spool that nobody has and that still holds batches. The caller closes it. */
  public synchronized Optional<Spool> adoptOrphan() {
    if (!Files.isDirectory(root)) {
      return Optional.empty();
    }
    try (Stream<Path> entries = Files.list(root)) {
      for (Path folder :
          entries.filter(entry -> entry.getFileName().toString().matches("[0-9]+")).toList()) {
        Optional<Spool> spool = tryOpen(folder);
        if (spool.isPresent()) {
          if (spool.get().waitingBytes() > 0) {
            return spool;
          }
          spool.get().close();
        }
      }
    } catch (IOException e) {
      LOG.debug("Spools that were left behind cannot be read now", e);
    }
    return Optional.empty();
  }

  private Optional<Spool> tryOpen(Path folder) throws IOException {
    opened.values().removeIf(Spool::isClosed);
    if (opened.containsKey(folder)) {
      return Optional.empty();
    }
    Optional<Spool> spool = Spool.tryOpen(folder, quota, droppedClicks);
    spool.ifPresent(found -> opened.put(folder, found));
    return spool;
  }
}
