package io.tinyhop.redirect.visit;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.tinyhop.http.Problem;
import io.tinyhop.http.ProblemType;
import io.tinyhop.http.TinyUrlRoutes;
import io.tinyhop.redirect.clicks.ClickBuffers;
import io.tinyhop.redirect.pages.VisitorPages;
import io.tinyhop.redirect.resolve.HeldLink;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Singleton;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Sends a visit's answer: a redirect, which is also a click, or a refusal. */
@Singleton
class Replies {
  private static final CharSequence NO_STORE = HttpHeaders.createOptimized("no-store");

  private final ClickBuffers clicks;
  private final Counter redirected;
  private final Map<ProblemType, Counter> refused = new ConcurrentHashMap<>();
  private final MeterRegistry metrics;

  Replies(ClickBuffers clicks, MeterRegistry metrics) {
    this.clicks = clicks;
    this.metrics = metrics;
    this.redirected = resultCounter("redirected");
    // Made in advance, so that the first failure shows as a rise from zero.
    resultCounter("unavailable");
    resultCounter("internal");
  }

  void redirect(HttpServerRequest request, HeldLink held, long nowMillis) {
    HttpServerResponse response = request.response();
    if (response.closed()) {
      return;
    }
    if (!request.method().equals(HttpMethod.HEAD)) {
      clicks.add(VisitorDetails.clickOf(request, held.link(), nowMillis));
    }
    redirected.increment();
    response.putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE);
    if (TinyUrlRoutes.include(request)) {
      response
          .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
          .end(JsonObject.of("redirect", held.link().terms().url()).encode());
    } else {
      response.setStatusCode(302).putHeader(HttpHeaders.LOCATION, held.location()).end();
    }
  }

  void refuse(HttpServerRequest request, Problem cause) {
    boolean tinyUrl = TinyUrlRoutes.include(request);
    // TinyURL clients know one status for a private link.
    Problem problem =
        tinyUrl && cause.type() == ProblemType.UNAUTHENTICATED
            ? ProblemType.FORBIDDEN.because(cause.detail())
            : cause;
    ProblemType type = problem.type();
    refused
        .computeIfAbsent(type, _ -> resultCounter(type.name().toLowerCase(Locale.ROOT)))
        .increment();
    HttpServerResponse response = request.response().setStatusCode(type.status());
    problem.headers().forEach(response::putHeader);
    if (!tinyUrl
        && requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").contains("text/html")) {
      response
          .putHeader(HttpHeaders.CONTENT_TYPE, "text/html; charset=utf-8")
          .putHeader("Content-Security-Policy", VisitorPages.CONTENT_SECURITY_POLICY)
          .end(VisitorPages.render(type.status(), type.title(), problem.detail()));
    } else {
      response
          .putHeader(HttpHeaders.CONTENT_TYPE, Problem.MEDIA_TYPE)
          .end(problem.bodyFor(request));
    }
  }

  private Counter resultCounter(String result) {
    return metrics.counter("tinyhop.redirects", "result", result);
  }
}
