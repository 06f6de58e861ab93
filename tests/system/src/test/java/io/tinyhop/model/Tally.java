package io.tinyhop.model;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How often each kind of step was accepted and refused, by each of its routes. */
final class Tally {
  private record Kind(String step, String route) {}

  private final Multiset<Kind> accepted = HashMultiset.create();
  private final Multiset<Kind> sent = HashMultiset.create();
  private final List<String> repeats = new ArrayList<>();
  private final Set<String> failures = new HashSet<>();
  private final boolean isReported;
  private final Instant began = Instant.now();
  private int histories;

  Tally(boolean isReported) {
    this.isReported = isReported;
  }

  synchronized void count(Step step, String route, boolean isAccepted) {
    var kind = new Kind(step.getClass().getSimpleName(), route);
    sent.add(kind);
    accepted.add(kind, isAccepted ? 1 : 0);
  }

  /** A long run tells how far it is, and of each kind of failure as it comes. */
  synchronized void countHistory(Optional<Stage.Failure> failure) {
    failure
        .filter(first -> isReported && failures.add(first.kind()))
        .ifPresent(first -> System.out.println("Not yet shortened: " + first));
    if (++histories % 100 == 0 && isReported) {
      System.out.printf(
          "%d histories in %d s, %d kinds of failure%n",
          histories, Duration.between(began, Instant.now()).toSeconds(), failures.size());
    }
  }

  synchronized void countRepeat(String reason) {
    repeats.add(reason);
  }

  synchronized Set<String> acceptedSteps() {
    return accepted.stream().map(Kind::step).collect(Collectors.toSet());
  }

  synchronized Set<String> acceptedRoutes() {
    return accepted.stream().map(Kind::route).collect(Collectors.toSet());
  }

  @Override
  public synchronized String toString() {
    var text = new StringBuilder("accepted  refused\n");
    sent.elementSet().stream()
        .sorted(Comparator.comparing(Kind::step).thenComparing(Kind::route))
        .forEach(
            kind ->
                text.append(
                    "%8d %8d  %-17s %s\n"
                        .formatted(
                            accepted.count(kind),
                            sent.count(kind) - accepted.count(kind),
                            kind.step(),
                            kind.route())));
    text.append(
        "%d steps. Histories that had to be run again: %d\n"
            .formatted(sent.size(), repeats.size()));
    repeats.stream().limit(10).forEach(reason -> text.append("  ").append(reason).append('\n'));
    return text.toString();
  }
}
