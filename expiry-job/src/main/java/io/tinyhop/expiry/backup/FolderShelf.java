package io.tinyhop.expiry.backup;

import io.tinyhop.stores.database.BackupFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

record FolderShelf(Path folder) implements Shelf {

  @Override
  public void put(String name, BackupFile.Source source) throws IOException {
    Files.createDirectories(folder);
    // What a process that was killed left behind.
    try (var unfinished = Files.newDirectoryStream(folder, ".tinyhop-backup-*.partial")) {
      for (Path file : unfinished) {
        if (Files.getLastModifiedTime(file)
            .toInstant()
            .isBefore(Instant.now().minus(Duration.ofHours(1)))) {
          Files.deleteIfExists(file);
        }
      }
    }
    BackupFile.write(folder.resolve(name), source);
  }

  @Override
  public List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  @Override
  public void remove(String name) throws IOException {
    Files.deleteIfExists(folder.resolve(name));
  }
}
