package io.tinyhop.runner.cli;

import io.tinyhop.runner.SettingsFile;
import io.tinyhop.runner.Stack;
import io.tinyhop.runner.backup.Backups;
import io.tinyhop.runner.demo.Demo;
import io.tinyhop.runner.doctor.Doctor;
import io.tinyhop.runner.queue.DeadLetters;
import io.tinyhop.runner.serve.Keeper;
import io.tinyhop.runner.serve.Unit;
import io.tinyhop.runner.setup.Setup;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.StackException;
import io.tinyhop.servers.Supervisor;
import io.tinyhop.servers.Waiting;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The commands of ./tinyhop that deal with processes. Arguments: distribution, command, names. */
public final class Main {
  // Held in a field because the JDK forgets the level of a logger that nothing refers to.
  private static final Logger DRIVER_LOG = Logger.getLogger("org.mongodb.driver");

  private static final String STATUS_LINE = "%-20s %-8s %s%n";

  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    DRIVER_LOG.setLevel(Level.OFF);
    Path distribution = Path.of(args[0]);
    String chosenHome = System.getenv().getOrDefault("TINYHOP_HOME", "");
    Path home = chosenHome.isEmpty() ? distribution.resolve(".tinyhop") : Path.of(chosenHome);
    try {
      run(args[1], List.of(args).subList(2, args.length), distribution, home);
    } catch (StackException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private static void run(String command, List<String> arguments, Path distribution, Path home)
      throws IOException, InterruptedException {
    Supplier<Stack> stack =
        () -> new Stack(distribution, home, SettingsFile.in(home).under(System.getenv()));
    Supplier<Stack> startable =
        () -> {
          new Supervisor(new Home(home)).giveUpTakenPorts();
          return stack.get();
        };
    switch (command) {
      case "up" -> unlessServed(home, () -> startable.get().up());
      case "serve" -> unlessServed(home, () -> new Keeper(startable.get()).start());
      case "setup" -> new Setup(new Home(home), arguments).run();
      case "service" ->
          System.out.print(Unit.of(distribution, home, arguments, givenEnvironment()));
      case "doctor" -> new Doctor(distribution, stack.get()).run();
      case "replay" ->
          System.out.println(
              "Batches sent back to be counted: " + DeadLetters.replay(stack.get()) + ".");
      case "down" -> alone(home, () -> down(stack.get()));
      case "backup" -> alone(home, () -> new Backups(startable.get()).backUp(arguments));
      case "restore" -> unlessServed(home, () -> new Backups(startable.get()).restore(arguments));
      case "demo" -> demo(stack.get());
      case "status" -> status(stack.get());
      case "logs" -> logs(stack.get(), arguments);
      default -> throw new StackException("There is no command " + command + ".");
    }
  }

  /** Two commands at once would each start the same servers, and lose track of one set. */
  private static void alone(Path home, Runnable change) throws IOException {
    Path lock = new Home(home).pidFolder().resolve("lock");
    try (var file = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        var _ = file.lock()) {
      change.run();
    }
  }

  /** It would undo or race with whatever another command did to the processes. */
  private static void unlessServed(Path home, Runnable change) throws IOException {
    alone(
        home,
        () -> {
          if (Keeper.of(new Home(home)).isPresent()) {
            throw new StackException(
                "./tinyhop serve is running this Tinyhop. Stop it first: systemctl stop tinyhop, or ./tinyhop down.");
          }
          change.run();
        });
  }

  private static void down(Stack stack) {
    Keeper.of(stack.home()).ifPresent(ProcessHandle::destroy);
    Waiting.until(Duration.ofMinutes(3), () -> Keeper.of(stack.home()).isEmpty());
    stack.down();
  }

  private static Map<String, String> givenEnvironment() {
    return Map.of(
        "PATH",
        System.getProperty("given.path", ""),
        "TINYHOP_ENV",
        System.getProperty("given.env", ""),
        "XDG_CACHE_HOME",
        System.getenv().getOrDefault("XDG_CACHE_HOME", ""));
  }

  private static void demo(Stack stack) throws IOException, InterruptedException {
    Demo.Filled demo = Demo.fill(stack);
    System.out.printf(
        "Open %s/app/ and sign in as %s with the password %s%n",
        stack.address(), demo.username(), demo.password());
  }

  private static void status(Stack stack) {
    for (String name : stack.names()) {
      Optional<String> pid = stack.process(name).map(process -> Long.toString(process.pid()));
      String state = pid.isEmpty() ? "down" : stack.isHealthy(name) ? "up" : "unhealthy";
      System.out.printf(STATUS_LINE, name, pid.orElse("-"), state);
    }
    for (String name : stack.leftOvers()) {
      stack
          .process(name)
          .ifPresent(process -> System.out.printf(STATUS_LINE, name, process.pid(), "up"));
    }
  }

  private static void logs(Stack stack, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> names = arguments.stream().filter(argument -> !argument.equals("-f")).toList();
    List<String> files =
        (names.isEmpty() ? stack.names() : names)
            .stream().map(stack::log).filter(Files::exists).map(Path::toString).toList();
    if (files.isEmpty()) {
      throw new StackException("Nothing has been logged yet.");
    }
    var tail = new ArrayList<>(List.of("tail", "-n", "100"));
    if (arguments.contains("-f")) {
      tail.add("-f");
    }
    tail.addAll(files);
    new ProcessBuilder(tail).inheritIO().start().waitFor();
  }
}
