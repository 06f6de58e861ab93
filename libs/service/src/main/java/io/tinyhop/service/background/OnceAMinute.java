package io.tinyhop.service.background;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps a warning that every request could raise from flooding the log. */
public final class OnceAMinute {
  private final AtomicLong lastMinute = new AtomicLong();

  public boolean isDue() {
    long minute = TimeUnit.MILLISECONDS.toMinutes(System.currentTimeMillis());
    return lastMinute.getAndSet(minute) != minute;
  }
}
