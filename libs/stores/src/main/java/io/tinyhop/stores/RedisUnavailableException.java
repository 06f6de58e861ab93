package io.tinyhop.stores;

import org.jspecify.annotations.Nullable;

/** Redis gave no answer in time, or is being left alone after failing to. */
public final class RedisUnavailableException extends RuntimeException {
  RedisUnavailableException(@Nullable Throwable cause) {
    super("Redis does not answer" + (cause == null ? "" : ": " + cause), cause, false, false);
  }
}
