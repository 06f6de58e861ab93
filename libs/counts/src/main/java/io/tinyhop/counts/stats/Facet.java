package io.tinyhop.counts.stats;

/** What clicks are broken down by. The order is part of the stored format. */
public enum Facet {
  REFERRER,
  COUNTRY,
  BROWSER,
  SYSTEM,
  DEVICE,
  /** Only in an account's statistics. */
  LINK
}
