package io.tinyhop.model;

import java.util.List;

/** Everyone in a world. Only the people and the teams own links. */
enum Party {
  ANN,
  BOB,
  CY,
  RED,
  BLUE,
  ADMIN,
  /** Signed in, and in no team. */
  STRANGER,
  /** Not signed in. */
  NOBODY;

  static final List<Party> PEOPLE = List.of(ANN, BOB, CY);
  static final List<Party> TEAMS = List.of(RED, BLUE);
  static final List<Party> OWNERS = List.of(ANN, BOB, CY, RED, BLUE);

  boolean isTeam() {
    return TEAMS.contains(this);
  }

  By own() {
    return in(this);
  }

  By in(Party owner) {
    return new By(this, owner, 0);
  }
}
