package io.tinyhop.identity;

import java.util.Locale;

/** What an account may do beyond its own links. */
public enum Role {
  USER,
  ADMIN;

  /** The name that the API uses. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
