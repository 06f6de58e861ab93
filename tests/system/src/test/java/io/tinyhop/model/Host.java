package io.tinyhop.model;

/** A world's three destination hosts. */
enum Host {
  A("a"),
  UNDER_A("sub.a"),
  B("b");

  final String label;

  Host(String label) {
    this.label = label;
  }

  boolean covers(Host other) {
    return other == this || other.label.endsWith("." + label);
  }
}
