package io.tinyhop.web;

import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * The rules for a request's address. Quarkus's own check is off in the JVM's options: it refuses
 * signs that browsers send as they are, such as | and {, and its refusal is blank.
 */
@Singleton
class RequestTargets {
  private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final Pattern NOT_IN_A_URI = Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]");

  private final ProblemBodies bodies;

  RequestTargets(ProblemBodies bodies) {
    this.bodies = bodies;
  }

  void register(@Observes Router router) {
    router.route().order(RouteOrder.API).handler(this::escape);
    // The router fails a request with a bad Host, and gives up on a path that it cannot decode.
    router
        .route()
        .order(RouteOrder.API)
        .failureHandler(
            context -> {
              if (context.statusCode() == 400) {
                refuse(context, "The request is not valid HTTP.");
              } else {
                context.next();
              }
            });
    router.errorHandler(400, context -> reply(context, "The address cannot be decoded."));
  }

  /** What lies behind the API's routes expects a strict URI. */
  private void escape(RoutingContext context) {
    String target = context.request().uri();
    // Each character is one byte of the request.
    String escaped =
        NOT_IN_A_URI
            .matcher(target)
            .replaceAll(sign -> "%" + HexFormat.of().toHexDigits((byte) sign.group().charAt(0)));
    if (BROKEN_ESCAPE.matcher(target).find()) {
      refuse(context, "The address has a broken percent escape. Write a percent sign as %25.");
    } else if (escaped.equals(target)) {
      context.next();
    } else {
      context.reroute(escaped);
    }
  }

  private void refuse(RoutingContext context, String detail) {
    var _ = BodyDrain.keeping(0, context.request()).whenComplete((_, _) -> reply(context, detail));
  }

  private void reply(RoutingContext context, String detail) {
    Problem problem = ProblemType.BAD_REQUEST.because(detail);
    HttpServerResponse response = context.response().setStatusCode(400);
    ProblemDetails.headersOf(problem).forEach(response::putHeader);
    var _ =
        response
            .putHeader(HttpHeaders.CONTENT_TYPE, ProblemDetails.MEDIA_TYPE)
            .end(bodies.of(problem, context.request()));
  }
}
