package io.tinyhop.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Starts and stops the servers of one home. They outlive this JVM and its terminal. */
public final class Supervisor {
  private static final Duration START_TIME = Duration.ofMinutes(3);
  private static final Duration STOP_TIME = Duration.ofSeconds(30);
  private static final int LOG_LINES_SHOWN = 15;

  // Job control gives the server a process group of its own, out of reach of Ctrl-C.
  private static final String DETACH =
      "set -m; trap '' HUP; \"$@\" </dev/null >>\"$0\" 2>&1 & echo $!";

  private final Home home;

  public Supervisor(Home home) {
    this.home = home;
  }

  /** Returns once the server is healthy. */
  public void start(Server server) {
    start(server, () -> false);
  }

  /** The same, but it also returns when the wait is called off. */
  public void start(Server server, BooleanSupplier calledOff) {
    launch(server);
    awaitHealthy(server, calledOff);
  }

  /** Starts the server unless it already runs with the same program and settings. */
  public synchronized void launch(Server server) {
    server.companions().forEach(this::start);
    try {
      Launch launch = server.prepare();
      PidFile pidFile = pidFile(server.name());
      if (pidFile.server().isPresent() && pidFile.fingerprint().equals(launch.fingerprint())) {
        return;
      }
      stop(List.of(server.name()));
      requireFreePorts(server);
      pidFile.write(
          ProcessId.of(spawn(server.name(), launch)).stream().toList(), launch.fingerprint());
    } catch (IOException e) {
      throw new StackException("Cannot start " + server.name() + ": " + e);
    }
  }

  /** Whether it runs with another program or other settings than it would now be given. */
  public boolean isOutOfDate(Server server) {
    try {
      return process(server.name()).isPresent()
          && !pidFile(server.name()).fingerprint().equals(server.prepare().fingerprint());
    } catch (IOException e) {
      throw new StackException("Cannot start " + server.name() + ": " + e);
    }
  }

  /**
   * Gives up the ports that other programs have taken while their servers were down. It must come
   * before any URL is made of them.
   */
  public void giveUpTakenPorts() {
    home.forgetPorts((server, port) -> !Ports.isFree(port) && pidFile(server).family().isEmpty());
  }

  public Optional<ProcessHandle> process(String name) {
    return pidFile(name).server();
  }

  /** The names of all that was started here and not stopped, whether or not it still runs. */
  public List<String> started() {
    try (Stream<Path> files = Files.list(home.pidFolder())) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.endsWith(PidFile.SUFFIX))
          .map(file -> file.replace(PidFile.SUFFIX, ""))
          .filter(name -> pidFile(name).isInUse())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Asks these servers to stop, all at once, and kills those that take too long. */
  public void stop(List<String> names) {
    List<PidFile> pidFiles = names.stream().map(this::pidFile).toList();
    pidFiles.forEach(pidFile -> pidFile.server().ifPresent(ProcessHandle::destroy));
    Waiting.until(
        STOP_TIME, () -> pidFiles.stream().allMatch(pidFile -> pidFile.server().isEmpty()));
    for (PidFile pidFile : pidFiles) {
      // Nginx's workers survive a master that was killed, and would keep its port.
      pidFile.family().forEach(ProcessHandle::destroyForcibly);
      if (!Waiting.until(STOP_TIME, () -> pidFile.family().isEmpty())) {
        throw new StackException("Cannot stop the processes in " + pidFile.file() + ".");
      }
      pidFile.clear();
    }
  }

  public void awaitHealthy(Server server) {
    awaitHealthy(server, () -> false);
  }

  private void awaitHealthy(Server server, BooleanSupplier calledOff) {
    String name = server.name();
    boolean inTime =
        Waiting.until(
            START_TIME,
            () -> calledOff.getAsBoolean() || process(name).isEmpty() || server.isHealthy());
    ProcessHandle process =
        process(name).orElseThrow(() -> failure(name, "stopped while starting"));
    if (!inTime) {
      throw failure(name, "is not healthy after " + START_TIME.toMinutes() + " minutes");
    }
    List<ProcessId> family =
        Stream.concat(Stream.of(process), process.descendants())
            .flatMap(member -> ProcessId.of(member.pid()).stream())
            .toList();
    pidFile(name).write(family, pidFile(name).fingerprint());
  }

  private static void requireFreePorts(Server server) {
    for (int port : server.ports()) {
      if (!Ports.isFree(port)) {
        String way = server.wayToMovePorts();
        throw new StackException(
            "Port %s, which %s needs, is taken or not allowed. Free it, or %s."
                .formatted(port, server.name(), way));
      }
    }
  }

  private long spawn(String name, Launch launch) throws IOException {
    var command = new ArrayList<>(List.of("bash", "-c", DETACH, home.log(name).toString()));
    command.addAll(launch.command());
    var builder =
        new ProcessBuilder(command)
            .directory(home.data(name).toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(key -> key.startsWith("TINYHOP_") || key.startsWith("RABBITMQ_"));
    environment.put("PATH", Toolchain.searchPath());
    environment.putAll(launch.environment());
    try (Reader output = builder.start().inputReader(UTF_8)) {
      return Long.parseLong(output.readAllAsString().strip());
    }
  }

  private StackException failure(String name, String what) {
    Path log = home.log(name);
    try {
      Process tail = new ProcessBuilder("tail", "-n", "500", log.toString()).start();
      // A stack trace would push the reason out of sight.
      List<String> lines =
          tail.inputReader(UTF_8).lines().filter(line -> !line.startsWith("\tat ")).toList();
      return new StackException(
          "%s %s. The end of %s:%n%s"
              .formatted(
                  name,
                  what,
                  log,
                  String.join(
                      "\n",
                      lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size()))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private PidFile pidFile(String name) {
    return new PidFile(home.pidFolder().resolve(name + PidFile.SUFFIX));
  }
}
