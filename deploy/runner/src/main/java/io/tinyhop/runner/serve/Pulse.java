package io.tinyhop.runner.serve;

import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/**
 * Tells when a process that runs has stopped answering. One that has not answered yet may be
 * recovering its data, and is left alone.
 */
final class Pulse {
  static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);
  private static final Duration BETWEEN_PROBES = Duration.ofSeconds(5);

  private final BooleanSupplier answers;
  private Instant nextProbe = Instant.MIN;
  private boolean hasAnswered;

  /** Probes are counted, not seconds, so that a machine which slept does not look like a hang. */
  private int missed;

  Pulse(BooleanSupplier answers) {
    this.answers = answers;
  }

  boolean hasStopped(Instant now) {
    if (!now.isBefore(nextProbe)) {
      nextProbe = now.plus(BETWEEN_PROBES);
      boolean answered = answers.getAsBoolean();
      hasAnswered |= answered;
      missed = answered || !hasAnswered ? 0 : missed + 1;
    }
    return missed >= LONGEST_SILENCE.dividedBy(BETWEEN_PROBES);
  }
}
