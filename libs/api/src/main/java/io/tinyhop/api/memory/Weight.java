package io.tinyhop.api.memory;

import java.util.function.LongUnaryOperator;

/**
 * The most memory that a request to a route takes, in bytes.
 *
 * @param fixed whatever its body
 * @param ofBody what a body of some length adds
 * @param usualBody the length that a body in chunks is taken to have, until it proves longer
 */
public record Weight(long fixed, LongUnaryOperator ofBody, long usualBody, long largestBody) {
  public static final long KB = 1024;
  public static final long MB = 1024 * KB;

  /** A route that holds one record, such as a link. */
  public static final Weight PLAIN = of(160 * KB);

  /** As a tree, the three bytes of an empty object and its comma take 80. */
  private static final int JSON_GROWTH = 28;

  /** With a JSON body of up to 1 MB, if any. */
  public static Weight of(long fixed) {
    return new Weight(fixed, length -> length * JSON_GROWTH, 8 * KB, MB);
  }

  long with(long bodyLength) {
    return fixed + ofBody.applyAsLong(bodyLength);
  }
}
