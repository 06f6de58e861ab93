package io.tinyhop.api.memory;

import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.enterprise.inject.Instance;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.AnnotatedElement;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Reserves each request's memory, after its caller is admitted and before its body is read. */
class MemoryFilter {
  private final CurrentCaller caller;
  private final RequestMemory memory;
  private final RouteWeights weights;

  MemoryFilter(CurrentCaller caller, RequestMemory memory, Instance<RouteWeights> weights) {
    this.caller = caller;
    this.memory = memory;
    this.weights = weights.isResolvable() ? weights.get() : (_, _) -> Weight.PLAIN;
  }

  @ServerRequestFilter(priority = Priorities.USER + 2)
  public void reserve(
      ResourceInfo route, ContainerRequestContext context, HttpServerRequest request) {
    boolean chunked = request.headers().contains(HttpHeaders.TRANSFER_ENCODING);
    String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    boolean anonymous = Access.Rule.of(route) == Access.Rule.ANYONE;
    if (anonymous && !chunked && declared == null) {
      return;
    }
    Weight weight =
        weights.of(pathOf(route.getResourceClass()) + pathOf(route.getResourceMethod()), request);
    long length = chunked ? weight.usualBody() : declared == null ? 0 : Long.parseLong(declared);
    if (length > weight.largestBody()) {
      throw tooLarge();
    }
    try {
      if (anonymous) {
        memory.beginFor(ClientAddress.of(request), weight.with(length));
      } else {
        memory.begin(caller.get().accountId(), weight.with(length));
      }
    } catch (Problem noRoom) {
      throw length == 0 ? noRoom : afterBody(context.getEntityStream(), noRoom);
    }
    if (chunked) {
      context.setEntityStream(new ChunkedBody(context.getEntityStream(), weight, memory));
    }
  }

  @ServerResponseFilter
  public void beginReply() {
    memory.beginReply();
  }

  /** A refusal that overtook the body could reach the sender as a broken connection. */
  static Problem afterBody(InputStream body, Problem refusal) {
    try {
      body.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      return ProblemType.BAD_REQUEST.because("The body broke off before its end.");
    }
    return refusal;
  }

  static Problem tooLarge() {
    return ProblemType.TOO_LARGE.because("The body is larger than this route takes.");
  }

  private static String pathOf(AnnotatedElement part) {
    Path path = part.getAnnotation(Path.class);
    return path == null ? "" : path.value();
  }
}
