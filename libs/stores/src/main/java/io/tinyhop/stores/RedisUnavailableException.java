package io.tinyhop.stores;

import org.jspecify.annotations.Nullable;

/** Redis gave no answer in time, or is being left alone after failing to. */
public final class RedisUnavailableException extends RuntimeException {
  private final boolean overload;

  RedisUnavailableException(@Nullable Throwable cause) {
    this(cause, false);
  }

  RedisUnavailableException(@Nullable Throwable cause, boolean overload) {
    super("Redis does not answer" + (cause == null ? "" : ": " + cause), cause, false, false);
    this.overload = overload;
  }

  /** Redis is up, but this process has more calls for it than its connections can carry. */
  public boolean isOverload() {
    return overload;
  }
}
