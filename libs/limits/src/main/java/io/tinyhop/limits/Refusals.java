package io.tinyhop.limits;

import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import java.time.Duration;

/** What a caller is told when a throttle or a budget refuses. */
final class Refusals {
  private Refusals() {}

  static Problem throttled(String name, Throttle.Decision decision, int wanted) {
    Throttle.Knobs knobs = decision.knobs();
    long seconds = roundedUp(decision.untilItHolds(wanted));
    String detail;
    if (knobs.rps() == 0) {
      detail = "An operator has closed the '%s' throttle.".formatted(name);
    } else if (wanted > knobs.capacity()) {
      detail =
          "This request costs %s tokens, more than the %s that the '%s' throttle ever holds. Waiting will not help: send it in smaller parts."
              .formatted(wanted, knobs.capacity(), name);
    } else {
      detail =
          "The '%s' throttle has too few tokens left. Try again in %s s.".formatted(name, seconds);
    }
    return withQuota(
        ProblemType.THROTTLED.because(detail), name, knobs.capacity(), decision.tokens(), seconds);
  }

  static Problem spent(String name, Budget.Decision decision, long wanted) {
    Budget.Knobs knobs = decision.knobs();
    String detail =
        "This account's '%s' budget of %s bytes in %s s has %s bytes left until %s."
            .formatted(name, knobs.bytes(), knobs.window(), decision.left(), decision.windowEnd());
    if (knobs.bytes() == 0) {
      detail += " An operator has closed it.";
    } else if (wanted > knobs.bytes()) {
      detail +=
          " This request's %s bytes are more than the whole budget: send it in smaller parts."
              .formatted(wanted);
    }
    return withQuota(
        ProblemType.BUDGET_SPENT.because(detail),
        name,
        knobs.bytes(),
        decision.left(),
        roundedUp(decision.untilWindowEnd()));
  }

  private static Problem withQuota(
      Problem problem, String name, long size, long left, long seconds) {
    return problem
        .retryableAfter(Duration.ofSeconds(seconds))
        .under(new Problem.Quota(name, size, left));
  }

  private static long roundedUp(Duration wait) {
    return wait.plusSeconds(1).minusNanos(1).toSeconds();
  }
}
