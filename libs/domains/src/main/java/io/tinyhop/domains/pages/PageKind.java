package io.tinyhop.domains.pages;

import java.util.Locale;

/** The pages that a visitor can meet. The keys of each one's texts start with its label. */
public enum PageKind {
  UNKNOWN,
  EXPIRED,
  DISABLED,
  USED_UP,
  DELETED,
  BLOCKED,
  PASSWORD,
  WRONG_PASSWORD,
  SIGN_IN,
  NOT_SHARED,
  WITHHELD,
  PREVIEW,
  REPORT,
  REPORTED,
  THROTTLED,
  UNAVAILABLE,
  /** Of a request that no link or browser would make by itself. */
  REFUSED;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
