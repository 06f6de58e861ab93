package io.tinyhop.runner;

import io.tinyhop.servers.Home;
import io.tinyhop.servers.StackException;
import io.tinyhop.servers.Supervisor;
import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The JVM's ahead-of-time cache of redirect-service, which halves its start. It fits one build on
 * one JDK, so a release makes it where it runs, once. A checkout is rebuilt too often for that.
 */
record StartCache(Path distribution, Home home) {
  static final String MODULE = "redirect-service";

  /** The replica that runs only to be watched by the JVM. The gateway does not know it. */
  static final int TRAINEE = 0;

  /**
   * In a file of their own, so that a service does not count as out of date once the cache is
   * there.
   */
  List<String> optionsOf(int replica) {
    if (!isUsed()) {
      return List.of();
    } else if (replica == TRAINEE) {
      return List.of("-XX:AOTCacheOutput=" + file(), "-Dtinyhop.trial-run=" + proof());
    }
    Path folder = home.data(MODULE + (replica == 1 ? "" : "-" + replica));
    try {
      return List.of(
          "@"
              + Home.overwrite(
                  folder.resolve("start-cache.options"),
                  isWhole() ? "-XX:AOTCache=" + folder.relativize(file()) : ""));
    } catch (IOException e) {
      throw new StackException("Cannot write to " + folder + ": " + e);
    }
  }

  /** Returns at once. The JVM writes the cache when the trainee has started and ends. */
  void makeIfMissing(Supervisor supervisor, Map<String, String> settings) {
    if (isUsed() && !isWhole()) {
      try (Stream<Path> earlier = Files.list(file().getParent())) {
        for (Path old : earlier.toList()) {
          Files.delete(old);
        }
      } catch (IOException e) {
        throw new StackException("Cannot clear " + file().getParent() + ": " + e);
      }
      var own = new HashMap<>(settings);
      own.put("TINYHOP_SPOOL_DIR", "spool");
      supervisor.launch(new Service(distribution, home, MODULE, TRAINEE, own, List.of("nice")));
    }
  }

  private boolean isUsed() {
    return Files.notExists(distribution.resolve("pom.xml")) && Toolchain.has("nice");
  }

  /** A trainee that is stopped early leaves a cache of half a start, and no proof. */
  private boolean isWhole() {
    return Files.exists(file()) && Files.exists(proof());
  }

  private Path proof() {
    return file().resolveSibling(file().getFileName() + ".whole");
  }

  private Path file() {
    String build =
        List.of(
                distribution,
                System.getProperty("java.home"),
                Runtime.version(),
                Service.jarOf(distribution, MODULE).toFile().lastModified(),
                Service.optionsOf(distribution, MODULE).toFile().lastModified())
            .toString();
    return home.data("start-cache")
        .resolve(UUID.nameUUIDFromBytes(build.getBytes(StandardCharsets.UTF_8)) + ".aot");
  }
}
