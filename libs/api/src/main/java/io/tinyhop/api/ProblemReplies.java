package io.tinyhop.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.Failures;
import io.tinyhop.web.ProblemBodies;
import io.tinyhop.web.ProblemDetails;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.ElementKind;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.io.CharConversionException;
import java.util.Comparator;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every failure of a request into a problem. */
class ProblemReplies {
  private final ProblemBodies bodies;

  ProblemReplies(ProblemBodies bodies) {
    this.bodies = bodies;
  }

  // The narrower types are named to take precedence over Quarkus's own mappers for them.
  @ServerExceptionMapper({
    Throwable.class,
    WebApplicationException.class,
    ConstraintViolationException.class,
    MismatchedInputException.class
  })
  public Response reply(Throwable failure, HttpServerRequest request) {
    Problem problem = problemOf(failure);
    Response.ResponseBuilder reply =
        Response.status(bodies.statusOf(problem, request))
            .type(ProblemDetails.MEDIA_TYPE)
            .entity(bodies.of(problem, request));
    ProblemDetails.headersOf(problem).forEach(reply::header);
    return reply.build();
  }

  private static Problem problemOf(Throwable failure) {
    return switch (failure) {
      case ConstraintViolationException invalid ->
          Problem.invalid(
              invalid.getConstraintViolations().stream()
                  .map(
                      violation ->
                          new Problem.FieldError(fieldOf(violation), violation.getMessage()))
                  .sorted(Comparator.comparing(Problem.FieldError::field))
                  .toList());
      case JsonProcessingException json -> problemOf(json);
      case CharConversionException _ -> ProblemType.BAD_REQUEST.because("The body is not UTF-8.");
      case WebApplicationException refusal ->
          refusal.getCause() instanceof JsonProcessingException json
              ? problemOf(json)
              : problemOf(refusal);
      default -> Failures.problemOf(failure);
    };
  }

  /** Jackson wraps what the body's stream throws. */
  private static Problem problemOf(JsonProcessingException json) {
    return json.getCause() instanceof Problem problem ? problem : JsonProblems.of(json);
  }

  private static Problem problemOf(WebApplicationException refusal) {
    return switch (refusal.getResponse().getStatus()) {
      case 400 -> ProblemType.BAD_REQUEST.because("The request is malformed.");
      case 404 -> ProblemType.NOT_FOUND.because("There is no such route.");
      case 405 -> ProblemType.METHOD_NOT_ALLOWED.because("This route does not take that method.");
      case 406 ->
          ProblemType.NOT_ACCEPTABLE.because(
              "This route cannot answer in a type that Accept allows.");
      case 413 -> ProblemType.TOO_LARGE.because("The body is larger than this route takes.");
      case 415 ->
          ProblemType.UNSUPPORTED_MEDIA_TYPE.because(
              "Send the body with 'Content-Type: application/json'.");
      default -> Failures.problemOf(refusal);
    };
  }

  private static String fieldOf(ConstraintViolation<?> violation) {
    String field = "body";
    for (var node : violation.getPropertyPath()) {
      if (node.getKind() == ElementKind.PROPERTY) {
        field = node.getName();
      }
    }
    return field;
  }
}
