package io.tinyhop.http;

import com.mongodb.MongoException;
import io.tinyhop.settings.OnceAMinute;
import io.tinyhop.stores.RedisUnavailableException;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** A refusal, thrown where it is found and sent as RFC 9457 problem details. */
public final class Problem extends RuntimeException {
  public static final String MEDIA_TYPE = "application/problem+json";

  private static final Logger LOG = Logger.getLogger(Problem.class);

  private static final OnceAMinute STORE_WARNINGS = new OnceAMinute();

  /** What is wrong with one field of a request. */
  public record FieldError(String field, String message) {}

  private final ProblemType type;
  private final String detail;
  private final transient List<FieldError> errors;
  private final transient Map<String, String> headers;

  Problem(ProblemType type, String detail, List<FieldError> errors, Map<String, String> headers) {
    super(detail, null, false, false);
    this.type = type;
    this.detail = detail;
    this.errors = errors;
    this.headers = headers;
  }

  public static Problem invalid(String field, String message) {
    return invalid(List.of(new FieldError(field, message)));
  }

  public static Problem invalid(List<FieldError> errors) {
    String detail =
        errors.stream().map(e -> e.field() + ": " + e.message()).collect(Collectors.joining("; "));
    return new Problem(ProblemType.INVALID_INPUT, detail, errors, Map.of());
  }

  /** The problem to report for any failure. A fault of our own is logged, and not described. */
  public static Problem of(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Problem problem) {
        return problem;
      }
      if (cause instanceof RejectedExecutionException) {
        return ProblemType.UNAVAILABLE.because("The server is too busy. Try again shortly.");
      }
      if (cause instanceof MongoException || cause instanceof RedisUnavailableException) {
        return ofOutage(cause.toString());
      }
    }
    RequestId.logging(() -> LOG.error("A request failed", failure));
    return ProblemType.INTERNAL.because("The fault is in the server's log.");
  }

  /** The reason is for the log alone, which gets one a minute. */
  public static Problem ofOutage(String reason) {
    if (STORE_WARNINGS.isDue()) {
      RequestId.logging(() -> LOG.warnf("Answering 503, because a store failed: %s", reason));
    }
    return ProblemType.UNAVAILABLE.because(
        "A server behind Tinyhop does not answer. Try again shortly.");
  }

  public Problem withHeader(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(headers);
    more.put(name, value);
    return new Problem(type, detail, errors, more);
  }

  public ProblemType type() {
    return type;
  }

  public String detail() {
    return detail;
  }

  /** The reply's headers, apart from its content type. */
  public Map<String, String> headers() {
    Map<String, String> all = new LinkedHashMap<>(headers);
    all.put("Cache-Control", "no-store");
    if (type.status() == 401) {
      all.put("WWW-Authenticate", "Bearer");
    } else if (type.status() == 503) {
      all.putIfAbsent("Retry-After", "2");
    }
    return all;
  }

  public JsonObject toJson() {
    JsonObject json =
        JsonObject.of(
            "type", type.uri(), "title", type.title(), "status", type.status(), "detail", detail);
    return errors.isEmpty() ? json : json.put("errors", errorsAs("field", "message"));
  }

  /** The body of the reply. TinyURL clients look for {@code error} in it. */
  public String bodyFor(HttpServerRequest request) {
    JsonObject json = toJson();
    if (TinyUrlRoutes.include(request)) {
      json.put(
          "error", errors.isEmpty() ? detail : JsonObject.of("errors", errorsAs("param", "msg")));
    }
    return json.encode();
  }

  private JsonArray errorsAs(String field, String message) {
    return new JsonArray(
        errors.stream().map(e -> JsonObject.of(field, e.field(), message, e.message())).toList());
  }
}
