package io.tinyhop.web;

import io.vertx.core.http.HttpServerRequest;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jboss.logging.MDC;

/** The id that a request's log lines carry. Quarkus keeps it with the request across threads. */
public final class RequestId {
  private static final String KEY = "requestId";
  private static final Pattern WELL_FORMED = Pattern.compile("[\\w-]{1,64}");

  private RequestId() {}

  /** Takes the id that the gateway sent, if it sent one. */
  public static void adopt(HttpServerRequest request) {
    String id = request.getHeader("X-Request-Id");
    if (id != null && WELL_FORMED.matcher(id).matches()) {
      MDC.put(KEY, id);
    }
  }

  /**
   * Logs under the request's id. A visit has none, so it gets one here and costs nothing before.
   */
  static void logging(Runnable line) {
    if (MDC.get(KEY) != null) {
      line.run();
      return;
    }
    MDC.put(KEY, UUID.randomUUID().toString().replace("-", ""));
    try {
      line.run();
    } finally {
      MDC.remove(KEY);
    }
  }
}
