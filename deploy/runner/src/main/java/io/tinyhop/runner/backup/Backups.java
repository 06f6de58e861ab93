package io.tinyhop.runner.backup;

import com.mongodb.MongoException;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.StackException;
import io.tinyhop.stores.database.BackupFile;
import io.tinyhop.stores.database.Database;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The commands backup and restore. */
public final class Backups {
  private static final String OWN_MONGODB = "mongodb";
  private static final String OWN_CACHE = "redis-cache";
  private static final String REPLACE = "--replace";
  private static final int SNAPSHOT_TOO_OLD = 239;

  private interface Work {
    void on(Database database) throws IOException;
  }

  private final Stack stack;

  public Backups(Stack stack) {
    this.stack = stack;
  }

  public void backUp(List<String> arguments) {
    Path file = fileIn(arguments, "backup FILE");
    try {
      withDatabase(
          database -> {
            if (database.isEmpty()) {
              throw new StackException("The database is empty, so there is nothing to back up.");
            }
            BackupFile.write(file, database::copyTo);
          });
    } catch (IOException | MongoException e) {
      throw new StackException("Cannot back up to " + file + ": " + reason(e));
    }
    System.out.println("Backed up to " + file + ". It holds password hashes and signing keys.");
  }

  public void restore(List<String> arguments) {
    Path file =
        fileIn(
            arguments.stream().filter(argument -> !argument.equals(REPLACE)).toList(),
            "restore [--replace] FILE");
    try {
      BackupFile.check(file);
      if (!arguments.contains(REPLACE)) {
        withDatabase(Backups::requireEmpty);
      }
      stopAndEmptyCaches();
    } catch (IOException | MongoException e) {
      throw new StackException(
          "Cannot restore " + file + ": " + reason(e) + ". No data was changed.");
    }
    try {
      withDatabase(database -> database.replaceWith(sink -> BackupFile.read(file, sink)));
    } catch (IOException | MongoException e) {
      throw new StackException(
          "The restore did not finish: " + reason(e) + ". Run it again with " + REPLACE + ".");
    }
    System.out.println("Restored " + file + ". Tinyhop is stopped: start it again.");
  }

  private static void requireEmpty(Database database) {
    if (!database.isEmpty()) {
      throw new StackException("The database holds data. To discard it, add " + REPLACE + ".");
    }
  }

  /** Caches refuse an older version of a link, so none may outlive a restore. */
  private void stopAndEmptyCaches() throws IOException {
    if (stack.names().contains(OWN_CACHE)) {
      stack.down();
      return;
    }
    var cache = new OutsideCache(stack.setting("TINYHOP_REDIS_CACHE_URL", ""));
    cache.requireEveryPrimary();
    stack.down();
    cache.requireNoListener();
    cache.empty();
  }

  /** The stack's own MongoDB is started for the work if it is down, and then stopped again. */
  private void withDatabase(Work work) throws IOException {
    boolean borrowed = stack.names().contains(OWN_MONGODB) && stack.process(OWN_MONGODB).isEmpty();
    if (borrowed) {
      stack.start(OWN_MONGODB);
    }
    try (var database = open()) {
      work.on(database);
    } finally {
      if (borrowed) {
        stack.stop(OWN_MONGODB);
      }
    }
  }

  private Database open() {
    try {
      return new Database(
          stack.setting("TINYHOP_MONGODB_URL", ""),
          stack.setting("TINYHOP_MONGODB_DATABASE", "tinyhop"));
    } catch (IllegalArgumentException e) {
      throw new StackException(String.valueOf(e.getMessage()));
    }
  }

  private static Path fileIn(List<String> arguments, String usage) {
    if (arguments.size() != 1
        || arguments.getFirst().startsWith("-")
        || Files.isDirectory(Path.of(arguments.getFirst()))) {
      throw new StackException("Usage: ./tinyhop " + usage);
    }
    return Path.of(arguments.getFirst());
  }

  private static String reason(Exception failure) {
    return switch (failure) {
      case MongoException e when e.getCode() == SNAPSHOT_TOO_OLD ->
          "it took longer than MongoDB keeps a snapshot. See docs/backup.md.";
      case FileSystemException e -> e.toString();
      default -> String.valueOf(failure.getMessage());
    };
  }
}
