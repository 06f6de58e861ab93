package io.tinyhop.domains;

import java.util.Locale;

/** How much a domain records of its visitors. The names are stored. */
public enum Tracking {
  FULL,
  /** As {@link #TOTALS} for a visitor who sends {@code Sec-GPC: 1} or {@code DNT: 1}. */
  UNLESS_DECLINED,
  /** A click is its link, its time and whether it was a bot. */
  TOTALS;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
