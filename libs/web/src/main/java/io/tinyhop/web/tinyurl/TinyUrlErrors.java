package io.tinyhop.web.tinyurl;

import io.tinyhop.service.problems.Problem;
import io.tinyhop.web.ErrorDialect;
import io.tinyhop.web.ProblemDetails;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Singleton;
import java.util.List;

/** TinyURL clients look for {@code error} in a refusal. */
@Singleton
class TinyUrlErrors implements ErrorDialect {
  @Override
  public boolean isSpokenBy(HttpServerRequest request) {
    return TinyUrlRoutes.include(request);
  }

  @Override
  public JsonObject bodyOf(Problem problem, HttpServerRequest request) {
    List<JsonObject> errors =
        problem.errors().stream()
            .map(e -> JsonObject.of("param", e.field(), "msg", e.message()))
            .toList();
    return ProblemDetails.bodyOf(problem)
        .put(
            "error",
            errors.isEmpty() ? problem.detail() : JsonObject.of("errors", new JsonArray(errors)));
  }
}
