package io.tinyhop.service.background;

import org.jboss.logging.Logger;

/** Logs an outage of repeated work when it starts and when it ends, not on every try. */
final class OutageLog {
  private static final Logger LOG = Logger.getLogger(OutageLog.class);

  private final String work;
  private volatile boolean failing;

  OutageLog(String work) {
    this.work = work;
  }

  boolean isFailing() {
    return failing;
  }

  void worked() {
    if (failing) {
      LOG.infof("%s works again", work);
    }
    failing = false;
  }

  void failed(Exception failure, boolean isStopping) {
    if (!failing && !isStopping) {
      LOG.warnf("%s failed, and keeps trying: %s", work, failure);
      LOG.debug("The failure in full", failure);
    }
    failing = true;
  }
}
