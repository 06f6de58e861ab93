package io.tinyhop.statistics;

/** Clicks by people, and by bots. */
public record ClickCount(long clicks, long botClicks) {
  public static final ClickCount NONE = new ClickCount(0, 0);
}
