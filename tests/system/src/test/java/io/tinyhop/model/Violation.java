package io.tinyhop.model;

/** The stack and the model disagree. Failures of one kind are reported once. */
final class Violation extends RuntimeException {
  final String kind;

  /** Whether waiting cannot mend it. */
  final boolean isFinal;

  private Violation(String kind, Object detail, boolean isFinal) {
    super(String.valueOf(detail), null, false, false);
    this.kind = kind;
    this.isFinal = isFinal;
  }

  static Violation of(String kind, Object detail) {
    return new Violation(kind, detail, true);
  }

  /** For what the stack may need a moment for. */
  static Violation soFar(String kind, Object detail) {
    return new Violation(kind, detail, false);
  }
}
