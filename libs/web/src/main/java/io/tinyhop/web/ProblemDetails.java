package io.tinyhop.web;

import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** A problem as HTTP carries it: a status, headers, and the body that RFC 9457 lays down. */
public final class ProblemDetails {
  public static final String MEDIA_TYPE = "application/problem+json";

  private ProblemDetails() {}

  public static int statusOf(ProblemType type) {
    return switch (type) {
      case BAD_REQUEST -> 400;
      case UNAUTHENTICATED, BAD_CREDENTIALS, PASSWORD_REQUIRED, SECOND_FACTOR_REQUIRED -> 401;
      case FORBIDDEN, WRONG_PASSWORD, SIGN_UP_CLOSED -> 403;
      case NOT_FOUND -> 404;
      case METHOD_NOT_ALLOWED -> 405;
      case NOT_ACCEPTABLE -> 406;
      case USERNAME_TAKEN, ALIAS_TAKEN, CONFLICT -> 409;
      case USED_UP, BLOCKED, DISABLED, EXPIRED, DELETED -> 410;
      case CHANGED_MEANWHILE -> 412;
      case TOO_LARGE -> 413;
      case UNSUPPORTED_MEDIA_TYPE -> 415;
      case INVALID_INPUT -> 422;
      case THROTTLED, BUDGET_SPENT -> 429;
      case INTERNAL -> 500;
      case UNAVAILABLE -> 503;
    };
  }

  /** The reply's headers, apart from its content type. */
  public static Map<String, String> headersOf(Problem problem) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("Cache-Control", "no-store");
    int status = statusOf(problem.type());
    if (status == 401) {
      headers.put("WWW-Authenticate", "Bearer");
    }
    long seconds = problem.retryAfter().map(Duration::toSeconds).orElse(2L);
    if (status == 503 || problem.retryAfter().isPresent()) {
      headers.put("Retry-After", Long.toString(seconds));
    }
    // Clients know the RateLimit draft in two forms: one structured field, or three plain ones.
    problem
        .quota()
        .ifPresent(
            quota -> {
              headers.put(
                  "RateLimit", "\"%s\";r=%s;t=%s".formatted(quota.name(), quota.left(), seconds));
              headers.put("RateLimit-Limit", Long.toString(quota.size()));
              headers.put("RateLimit-Remaining", Long.toString(quota.left()));
              headers.put("RateLimit-Reset", Long.toString(seconds));
            });
    return headers;
  }

  public static JsonObject bodyOf(Problem problem) {
    ProblemType type = problem.type();
    JsonObject json =
        JsonObject.of(
            "type",
            type.uri(),
            "title",
            type.title(),
            "status",
            statusOf(type),
            "detail",
            problem.detail());
    return problem.errors().isEmpty()
        ? json
        : json.put(
            "errors",
            new JsonArray(
                problem.errors().stream()
                    .map(e -> JsonObject.of("field", e.field(), "message", e.message()))
                    .toList()));
  }
}
