package io.tinyhop.model;

import java.time.Duration;
import java.time.Instant;

/** A time in a request, counted from when it is sent. */
enum Moment {
  /** Comes within the history. */
  SOON(Duration.ofSeconds(12)),
  LATER(Duration.ofDays(30));

  private final Duration ahead;

  Moment(Duration ahead) {
    this.ahead = ahead;
  }

  Instant from(Instant now) {
    return now.plus(ahead);
  }
}
