package io.tinyhop.runner.serve;

import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.PidFile;
import io.tinyhop.servers.Probe;
import io.tinyhop.servers.ProcessId;
import io.tinyhop.servers.Server;
import io.tinyhop.servers.StackException;
import io.tinyhop.servers.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * The command serve: starts the stack, brings back what dies or hangs, and stops it all at the end.
 */
public final class Keeper {

  private static final Duration GLANCE = Duration.ofMillis(500);

  private final Stack stack;
  private final List<Thread> watchers = new ArrayList<>();
  private volatile boolean stopping;

  public Keeper(Stack stack) {
    this.stack = stack;
  }

  /** The serve command that is in charge of a home. */
  public static Optional<ProcessHandle> of(Home home) {
    return markIn(home).server();
  }

  private static PidFile markIn(Home home) {
    return new PidFile(home.pidFolder().resolve("serve"));
  }

  /** Returns at once. Its threads keep the JVM alive. */
  public void start() {
    markIn(stack.home()).write(ProcessId.of(ProcessHandle.current().pid()).stream().toList(), "");
    stack.stopWhatIsOutOfDate();
    for (Server server : stack.everyServer()) {
      watchers.add(Thread.ofPlatform().name(server.name()).unstarted(() -> watch(server)));
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    watchers.forEach(Thread::start);
  }

  private void watch(Server server) {
    var pauses = new Pauses();
    while (!stopping) {
      Instant started = Instant.now();
      try {
        stack.supervisor().start(server, () -> stopping);
        say(server.name() + " is up.");
        if (server.name().equals("redirect-service") && !stopping) {
          stack.makeStartCache();
        }
      } catch (RuntimeException e) {
        say(
            e instanceof StackException
                ? String.valueOf(e.getMessage())
                : server.name() + ": " + e);
      }
      var pulse = new Pulse(() -> server.ports().stream().anyMatch(Probe::hangsUp));
      Waiting.until(ChronoUnit.CENTURIES.getDuration(), () -> hasEnded(server, pulse));
      Duration pause = pauses.after(Duration.between(started, Instant.now()));
      say(server.name() + " is down, and starts again in " + pause.toSeconds() + " s.");
      Waiting.until(pause, () -> stopping);
    }
  }

  private boolean hasEnded(Server server, Pulse pulse) {
    if (pulse.hasStopped(Instant.now())) {
      say(server.name() + " has not answered for a minute, and is killed.");
      stack.process(server.name()).ifPresent(ProcessHandle::destroyForcibly);
    }
    try {
      LogLimit.apply(stack.home().log(server.name()));
    } catch (IOException e) {
      say("The log of " + server.name() + " was emptied without a copy: " + e);
    }
    LockSupport.parkNanos(GLANCE.toNanos());
    return stopping || stack.process(server.name()).isEmpty();
  }

  private void stop() {
    stopping = true;
    Waiting.until(Duration.ofSeconds(40), () -> watchers.stream().noneMatch(Thread::isAlive));
    stack.down();
    System.out.println("Tinyhop has stopped.");
    // The JVM would report the signal, which systemd takes for a failure.
    Runtime.getRuntime().halt(0);
  }

  private void say(String news) {
    if (!stopping) {
      System.out.println(news);
    }
  }
}
