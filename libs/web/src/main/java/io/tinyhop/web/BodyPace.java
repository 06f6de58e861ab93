package io.tinyhop.web;

import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import java.time.Duration;

/**
 * The least pace at which a request's body must arrive. Nginx can only limit the pause between two
 * bytes, so the gateway passes bodies on as they come, and the services keep the time.
 */
public final class BodyPace {

  private static final Duration PERIOD = Duration.ofSeconds(15);
  private static final int LEAST_BYTES = 8 * 1024;

  private long bytes;
  private long nanos;

  /** Notes a wait and what it brought, and returns whether the body is still fast enough. */
  public boolean holdsAfter(long waitedNanos, int arrivedBytes) {
    nanos += waitedNanos;
    bytes += arrivedBytes;
    if (bytes >= LEAST_BYTES) {
      // A fast start buys no time for later.
      bytes = 0;
      nanos = 0;
    }
    return nanos <= PERIOD.toNanos();
  }

  public static Problem tooSlow() {
    return ProblemType.BAD_REQUEST.because(
        "The body came too slowly. Each 8 KB of it must arrive within 15 seconds.");
  }

  public static Problem brokenOff() {
    return ProblemType.BAD_REQUEST.because("The body broke off before its end.");
  }
}
