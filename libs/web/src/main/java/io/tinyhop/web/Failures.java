package io.tinyhop.web;

import com.mongodb.MongoException;
import io.tinyhop.service.background.OnceAMinute;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.RedisUnavailableException;
import java.util.concurrent.RejectedExecutionException;
import org.jboss.logging.Logger;

/** Finds the problem to report for a failure. A fault of our own is logged, and not described. */
public final class Failures {
  private static final Logger LOG = Logger.getLogger(Failures.class);
  private static final OnceAMinute STORE_WARNINGS = new OnceAMinute();

  private Failures() {}

  public static Problem problemOf(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Problem problem) {
        return problem;
      }
      if (cause instanceof RejectedExecutionException) {
        return ProblemType.UNAVAILABLE.because("The server is too busy. Try again shortly.");
      }
      if (cause instanceof MongoException || cause instanceof RedisUnavailableException) {
        return outage(cause.toString());
      }
    }
    RequestId.logging(() -> LOG.error("A request failed", failure));
    return ProblemType.INTERNAL.because("The fault is in the server's log.");
  }

  /** The reason is for the log alone, which gets one a minute. */
  public static Problem outage(String reason) {
    if (STORE_WARNINGS.isDue()) {
      RequestId.logging(() -> LOG.warnf("Answering 503, because a store failed: %s", reason));
    }
    return ProblemType.UNAVAILABLE.because(
        "A server behind Tinyhop does not answer. Try again shortly.");
  }
}
