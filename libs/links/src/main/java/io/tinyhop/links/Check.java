package io.tinyhop.links;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a link's destination answered when it was last asked.
 *
 * @param status absent when there was no answer
 * @param ok false once it has failed several times in a row
 */
public record Check(Instant at, @Nullable Integer status, boolean ok, int failures) {

  private static final int FAILURES_TO_BREAK = 3;

  /** The server is there, and only will not serve a program. So is one that invents a status. */
  private static final Set<Integer> REFUSALS = Set.of(401, 403, 429);

  public static Check answered(@Nullable Check earlier, int status, Instant now) {
    return status < 400 || status > 599 || REFUSALS.contains(status)
        ? new Check(now, status, true, 0)
        : failed(earlier, status, now);
  }

  public static Check failed(@Nullable Check earlier, @Nullable Integer status, Instant now) {
    int failures = earlier == null ? 1 : earlier.failures + 1;
    return new Check(now, status, failures < FAILURES_TO_BREAK, failures);
  }

  /** For an address that Tinyhop may not call, of which it therefore knows nothing bad. */
  public static Check skipped(Instant now) {
    return new Check(now, null, true, 0);
  }
}
