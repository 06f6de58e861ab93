package io.tinyhop.api;

import io.tinyhop.web.BodyDrain;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.container.ContainerRequestContext;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;

/** Holds every request's body to the least pace, whether or not its route reads it. */
class BodyFilter {

  private static final String BODY = PacedBody.class.getName();

  private final Vertx vertx;

  BodyFilter(Vertx vertx) {
    this.vertx = vertx;
  }

  @ServerRequestFilter
  public void pace(ContainerRequestContext context, HttpServerRequest request) {
    if (declaredLength(request) != 0) {
      var body = new PacedBody(context.getEntityStream());
      context.setEntityStream(body);
      context.setProperty(BODY, body);
    }
  }

  /** A reply waits for the rest of an unread body, unless that is a large upload. */
  @ServerResponseFilter
  public void awaitRest(
      ResteasyReactiveContainerRequestContext context, HttpServerRequest request) {
    long length = declaredLength(request);
    if (length == 0
        || length > BodyDrain.MOST_BYTES
        || length == request.bytesRead()
        || (context.getProperty(BODY) instanceof PacedBody body && body.isOver())) {
      return;
    }
    context.suspend();
    vertx.runOnContext(
        _ -> {
          var _ = BodyDrain.keeping(0, request).whenComplete((_, _) -> context.resume());
        });
  }

  /** -1 for a body in chunks. */
  private static long declaredLength(HttpServerRequest request) {
    String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (length != null) {
      return Long.parseLong(length);
    }
    return request.headers().contains(HttpHeaders.TRANSFER_ENCODING) ? -1 : 0;
  }
}
