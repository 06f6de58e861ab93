package io.tinyhop.model;

import com.google.common.base.Throwables;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs histories side by side, each in a world of its own. */
final class Stage implements AutoCloseable {
  /** No world begins while so many requests are open, so a slow machine runs fewer at once. */
  private static final int BUSY = 8;

  private static final int MOST_WORLDS = 200;
  private static final int TRIES = 4;

  /**
   * How a history failed.
   *
   * @param steps those that were sent, up to the failure
   */
  record Failure(String kind, String detail, List<Step> steps) {
    @Override
    public String toString() {
      return kind + "\n" + detail + "\n" + Histories.print(kind, steps);
    }
  }

  final Inboxes inboxes = new Inboxes();
  final AtomicLong requests = new AtomicLong();

  private final Installation home;
  private final Installation elsewhere = new Installation("model-elsewhere", false);
  private final AtomicInteger worlds = new AtomicInteger();
  private final AtomicInteger openRequests = new AtomicInteger();
  private final Semaphore turn = new Semaphore(1, true);

  private final Deque<Lane> lanes =
      new ConcurrentLinkedDeque<>(IntStream.range(0, MOST_WORLDS).mapToObj(Lane::new).toList());

  Stage(boolean runsLong) throws IOException {
    home = new Installation("model", runsLong);
  }

  void start() {
    home.start(_ -> true);
    // Nothing is counted or purged there.
    elsewhere.start(part -> !Set.of("rabbitmq", "counter-worker", "expiry-job").contains(part));
  }

  /** The installation that exports are imported into. */
  Installation elsewhere() {
    return elsewhere;
  }

  <T> T counted(Supplier<T> call) {
    openRequests.incrementAndGet();
    try {
      return call.get();
    } finally {
      openRequests.decrementAndGet();
      requests.incrementAndGet();
    }
  }

  List<Optional<Failure>> runAll(List<List<Step>> histories, Tally tally) {
    return Parallel.map(
        histories.size(),
        Math.max(1, histories.size()),
        n -> {
          Optional<Failure> failure = run(histories.get(n), tally);
          tally.countHistory(failure);
          return failure;
        });
  }

  private Optional<Failure> run(List<Step> history, Tally tally) {
    Lane lane = admit();
    try {
      for (int tries = 1; ; tries++) {
        try {
          return runOnce(history, lane, tally);
        } catch (World.Disturbed disturbed) {
          tally.countRepeat(disturbed.getMessage());
          if (tries == TRIES) {
            return Optional.of(
                new Failure(
                    "the stack is too slow or unavailable", disturbed.getMessage(), history));
          }
        }
      }
    } finally {
      lanes.addFirst(lane);
    }
  }

  private Lane admit() {
    turn.acquireUninterruptibly();
    try {
      do {
        World.sleepUntil(Instant.now().plusMillis(200));
      } while (openRequests.get() >= BUSY || lanes.isEmpty());
      return lanes.removeFirst();
    } finally {
      turn.release();
    }
  }

  private Optional<Failure> runOnce(List<Step> history, Lane lane, Tally tally) {
    var model = new Model(Instant.now());
    var world = new World(this, home, model, "w" + worlds.incrementAndGet(), lane);
    boolean hasPassed = false;
    var sent = new ArrayList<Step>();
    try {
      Party.PEOPLE.forEach(world::provide);
      world.checks.begin();
      for (Step step : history) {
        take(world, step, sent, tally);
      }
      world.checks.atTheEnd();
      lane.clearAfter(world, true);
      hasPassed = true;
      return Optional.empty();
    } catch (Violation violation) {
      if (!model.nextMoment().isAfter(Instant.now())) {
        throw new World.Disturbed("Something came due during a request: " + violation.kind);
      }
      return Optional.of(new Failure(violation.kind, violation.getMessage(), sent));
    } catch (World.Disturbed disturbed) {
      throw disturbed;
    } catch (RuntimeException e) {
      return Optional.of(
          new Failure(
              "a reply is missing, or cannot be judged",
              Throwables.getStackTraceAsString(e),
              sent));
    } finally {
      if (!hasPassed) {
        abandon(lane, world);
      }
    }
  }

  /** The history's own failure is the one to tell of, and the other histories go on. */
  private static void abandon(Lane lane, World world) {
    try {
      lane.clearAfter(world, false);
    } catch (RuntimeException e) {
      System.out.println("A failed world could not be cleared away: " + e);
    }
  }

  private void take(World world, Step step, List<Step> sent, Tally tally) {
    Model model = world.model;
    if (step.verdict(model).kind() != Verdict.Kind.MOOT) {
      step.prepare(world);
    }
    world.checks.settle();
    Verdict verdict = step.verdict(model);
    if (verdict.kind() == Verdict.Kind.MOOT) {
      return;
    }
    sent.add(step);
    world.routes.clear();
    Step.Outcome outcome = step.send(world);
    tally.count(step, world.routes.isEmpty() ? "" : world.routes.getFirst(), outcome.isAccepted());
    String name = step.getClass().getSimpleName();
    if (outcome.isAccepted() && verdict.kind() == Verdict.Kind.REFUSED) {
      throw Violation.of(name + " is accepted though " + verdict.reason(), outcome.reply());
    } else if (!outcome.isAccepted() && verdict.kind() == Verdict.Kind.ALLOWED) {
      throw Violation.of(
          name
              + " is refused"
              + (outcome.reply() instanceof Reply reply ? " with " + reply.status() : ""),
          outcome.reply());
    } else if (outcome.isAccepted()) {
      step.apply(model, outcome);
    } else if (verdict.kind() == Verdict.Kind.REFUSED) {
      Histories.partsOf(step).stream()
          .filter(By.class::isInstance)
          .forEach(by -> world.checks.doubt(((By) by).owner()));
    }
    world.checks.afterStep();
  }

  @Override
  public void close() {
    inboxes.close();
    Stream.of(home, elsewhere).parallel().forEach(Installation::close);
  }
}
