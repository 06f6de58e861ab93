package io.tinyhop.web;

import io.quarkus.arc.All;
import io.tinyhop.service.problems.Problem;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Words a refusal in the dialect of the route that was called. */
@Singleton
public class ProblemBodies {
  private final List<ErrorDialect> dialects;

  ProblemBodies(@All List<ErrorDialect> dialects) {
    this.dialects = dialects;
  }

  public String of(Problem problem, HttpServerRequest request) {
    return dialectOf(request)
        .map(dialect -> dialect.bodyOf(problem, request))
        .orElseGet(() -> ProblemDetails.bodyOf(problem))
        .encode();
  }

  public int statusOf(Problem problem, HttpServerRequest request) {
    return dialectOf(request)
        .map(dialect -> dialect.statusOf(problem))
        .orElseGet(() -> ProblemDetails.statusOf(problem.type()));
  }

  private Optional<ErrorDialect> dialectOf(HttpServerRequest request) {
    return dialects.stream().filter(dialect -> dialect.isSpokenBy(request)).findFirst();
  }
}
