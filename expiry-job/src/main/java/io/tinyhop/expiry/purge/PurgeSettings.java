package io.tinyhop.expiry.purge;

import io.smallrye.config.ConfigMapping;
import java.time.Duration;

/** When the purge runs, and how gently. */
@ConfigMapping(prefix = "tinyhop.purge")
interface PurgeSettings {
  String cron();

  String timeZone();

  /** How long one run may take. What is left waits for the next. */
  Duration window();

  /** How long an ended link keeps its code and its counts. */
  Duration after();

  int batch();

  Duration pause();
}
