package io.tinyhop.rest;

import static java.util.Objects.requireNonNull;

import io.tinyhop.http.ProblemType;
import io.tinyhop.identity.Callers;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ResourceInfo;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Applies each route's {@link Access} rule before the request's body is read. */
class AccessFilter {
  private final Callers callers;
  private final CurrentCaller current;

  AccessFilter(Callers callers, CurrentCaller current) {
    this.callers = callers;
    this.current = current;
  }

  @ServerRequestFilter
  public void admit(ResourceInfo route, HttpServerRequest request) {

    if (ruleOf(route) == Access.Rule.ANYONE) {
      return;
    }
    current.set(
        callers
            .identify(Callers.credentialOf(request))
            .orElseThrow(
                () ->
                    ProblemType.UNAUTHENTICATED.because(
                        "Send a valid token as 'Authorization: Bearer <token>'.")));
  }

  /** A reply is for the caller who was admitted, so no cache may keep it. */
  @ServerResponseFilter
  public void forbidCaching(ContainerResponseContext response) {
    response.getHeaders().putSingle("Cache-Control", "no-store");
  }

  private static Access.Rule ruleOf(ResourceInfo route) {
    Access access = route.getResourceMethod().getAnnotation(Access.class);
    if (access == null) {
      access = route.getResourceClass().getAnnotation(Access.class);
    }
    return requireNonNull(access, "the route has no access rule").value();
  }
}
