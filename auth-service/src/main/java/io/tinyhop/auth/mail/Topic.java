package io.tinyhop.auth.mail;

import java.time.Duration;

/** What a mail is about, and for how long it is worth trying. The names are stored. */
public enum Topic {
  INVITATION(7),
  EMAIL_CONFIRMATION(7),
  PASSWORD_RESET(1),
  NOTICE(7);

  private final int days;

  Topic(int days) {
    this.days = days;
  }

  Duration patience() {
    return Duration.ofDays(days);
  }
}
