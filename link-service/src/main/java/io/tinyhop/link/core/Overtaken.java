package io.tinyhop.link.core;

import io.tinyhop.service.problems.ProblemType;

/** Another request changed a link between this one's read and its write. */
final class Overtaken extends RuntimeException {
  /** How long a method that reads the link afresh is tried again. */
  static final long PATIENCE_MILLIS = 10_000;

  /** The cause is what the caller is told when no try gets through. */
  private Overtaken() {
    super(
        null,
        ProblemType.CONFLICT.because("The link keeps being changed by others. Try again."),
        false,
        false);
  }

  static void unless(boolean written) {
    if (!written) {
      throw new Overtaken();
    }
  }
}
