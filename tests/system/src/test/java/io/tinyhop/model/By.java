package io.tinyhop.model;

/**
 * Who sends a request, and on whose links. The caller of a team's key is the team.
 *
 * @param key the number of an API key, or 0 for the caller's session
 */
record By(Party caller, Party owner, int key) {
  By withKey(int number) {
    return new By(caller, owner, number);
  }

  boolean isSession() {
    return key == 0;
  }

  boolean isAdmin() {
    return caller == Party.ADMIN;
  }

  @Override
  public String toString() {
    return caller
        + (caller == owner ? ".own()" : ".in(" + owner + ")")
        + (isSession() ? "" : ".withKey(" + key + ")");
  }
}
