package io.tinyhop.model;

/** What the model says of a step. */
record Verdict(Kind kind, String reason) {
  /** Of two, the later one holds. */
  enum Kind {
    ALLOWED,
    /** The manual allows both answers. */
    EITHER,
    REFUSED,
    /** It names what the history has not made, so it is not sent. */
    MOOT
  }

  static final Verdict ALLOWED = new Verdict(Kind.ALLOWED, "");
  static final Verdict MOOT = new Verdict(Kind.MOOT, "");

  Verdict and(Verdict other) {
    return other.kind.compareTo(kind) > 0 ? other : this;
  }

  Verdict refusedIf(boolean holds, String why) {
    return holds ? and(new Verdict(Kind.REFUSED, why)) : this;
  }

  Verdict eitherIf(boolean holds) {
    return holds ? and(new Verdict(Kind.EITHER, "")) : this;
  }

  Verdict mootIf(boolean holds) {
    return holds ? MOOT : this;
  }
}
