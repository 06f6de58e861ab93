package io.tinyhop.testing;

import io.tinyhop.servers.Home;
import io.tinyhop.servers.Store;
import io.tinyhop.servers.Supervisor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Test servers as processes, started the way {@code ./tinyhop up} starts them. */
final class Processes {
  // Its input closes however the JVM ends, which a shutdown hook cannot promise.
  private static final String CLEAN_UP_AT_END_OF_INPUT =
      "trap '' INT HUP TERM; read -r _; kill -KILL -- \"$@\"; sleep 1; rm -rf \"$0\"";

  private Processes() {}

  /** Returns the server's URL once it is healthy. */
  static String start(Function<Home, Store> kind) {
    try {
      Path folder = Files.createTempDirectory("tinyhop-test-");
      var home = new Home(folder);
      var supervisor = new Supervisor(home);
      Store store = kind.apply(home);
      try {
        supervisor.launch(store);
      } finally {
        endWithJvm(supervisor, folder);
      }
      supervisor.start(store);
      return store.url();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void endWithJvm(Supervisor supervisor, Path folder) throws IOException {
    var command =
        new ArrayList<>(List.of("bash", "-c", CLEAN_UP_AT_END_OF_INPUT, folder.toString()));
    supervisor.started().stream()
        .flatMap(name -> supervisor.process(name).stream())
        .forEach(groupLeader -> command.add("-" + groupLeader.pid()));
    new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
  }
}
