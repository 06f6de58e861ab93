package io.tinyhop.model;

import java.util.Locale;

/** What someone may do with an owner's links. */
enum Role {
  NONE,
  VIEWER,
  EDITOR,
  OWNER;

  boolean includes(Role other) {
    return compareTo(other) >= 0;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
