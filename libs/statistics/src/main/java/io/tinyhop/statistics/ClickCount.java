package io.tinyhop.statistics;

/** Clicks by people, and by bots. */
public record ClickCount(long clicks, long botClicks) {
  public static final ClickCount NONE = new ClickCount(0, 0);

  public ClickCount plus(ClickCount other) {
    return new ClickCount(clicks + other.clicks, botClicks + other.botClicks);
  }

  /**
   * What is left once some clicks are taken out: of their own kind, or else of the other, as not
   * every shortener tells bots apart.
   */
  public ClickCount without(ClickCount taken) {
    long people = clicks - taken.clicks;
    long bots = botClicks - taken.botClicks;
    return new ClickCount(
        Math.max(0, people + Math.min(0, bots)), Math.max(0, bots + Math.min(0, people)));
  }
}
