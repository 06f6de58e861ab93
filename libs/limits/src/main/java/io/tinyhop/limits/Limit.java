package io.tinyhop.limits;

import java.util.Locale;

/** Tinyhop's throttles. Each default adds a whole number of tokens a window, so none rounds up. */
public enum Limit {
  SIGN_UP(Per.ADDRESS, false, new Throttle.Knobs(2, 50, 10)),
  SIGN_IN_BY_ADDRESS(Per.ADDRESS, true, new Throttle.Knobs(5, 20, 10)),
  SIGN_IN_BY_NAME(Per.USERNAME, true, new Throttle.Knobs(0.25, 12, 20)),
  SECOND_FACTOR(Per.USERNAME, true, new Throttle.Knobs(0.01, 10, 100)),
  REPORT(Per.ADDRESS, true, new Throttle.Knobs(0.01, 10, 100)),
  LINK_PASSWORD(Per.ADDRESS, true, new Throttle.Knobs(1, 30, 10)),
  CREATE(Per.ACCOUNT, false, new Throttle.Knobs(2000, 10, 5)),
  MAIL(Per.ACCOUNT, true, new Throttle.Knobs(0.05, 50, 20)),
  RESET_BY_ADDRESS(Per.ADDRESS, true, new Throttle.Knobs(0.05, 30, 20)),
  RESET_BY_NAME(Per.USERNAME, true, new Throttle.Knobs(0.001, 3, 1000)),
  SHARED_STATS(Per.ADDRESS, true, new Throttle.Knobs(1, 30, 10));

  /** What a throttle's suffixes are. */
  public enum Per {
    ADDRESS,
    USERNAME,
    ACCOUNT
  }

  private final Per per;
  private final boolean holdsWithoutRedis;

  @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
  private final Throttle.Knobs defaults;

  Limit(Per per, boolean holdsWithoutRedis, Throttle.Knobs defaults) {
    this.per = per;
    this.holdsWithoutRedis = holdsWithoutRedis;
    this.defaults = defaults;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Per per() {
    return per;
  }

  boolean holdsWithoutRedis() {
    return holdsWithoutRedis;
  }

  Throttle.Knobs defaults() {
    return defaults;
  }
}
