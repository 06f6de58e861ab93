package io.tinyhop.domains;

import java.util.Locale;

/** What generated codes are made of. The names are stored. */
public enum CodeAlphabet {
  BASE62("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"),
  /** With no look-alikes, and no vowels to spell words with. */
  READABLE("23456789bcdfghjkmnpqrstvwxyz");

  private final String digits;

  CodeAlphabet(String digits) {
    this.digits = digits;
  }

  public String digits() {
    return digits;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
