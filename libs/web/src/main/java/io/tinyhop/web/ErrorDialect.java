package io.tinyhop.web;

import io.tinyhop.service.problems.Problem;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;

/** How the routes that imitate another shortener word a refusal. A bean of this type is asked. */
public interface ErrorDialect {
  boolean isSpokenBy(HttpServerRequest request);

  JsonObject bodyOf(Problem problem, HttpServerRequest request);

  default int statusOf(Problem problem) {
    return ProblemDetails.statusOf(problem.type());
  }
}
