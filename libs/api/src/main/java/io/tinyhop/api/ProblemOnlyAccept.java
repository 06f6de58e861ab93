package io.tinyhop.api;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * A generated client accepts the types that an operation documents. Where success has no body, that
 * is only the problem's type, which a resource that produces JSON would refuse with 406.
 */
public class ProblemOnlyAccept {
  @ServerRequestFilter(preMatching = true)
  public void widen(ContainerRequestContext request) {
    if ("application/problem+json".equals(request.getHeaderString(HttpHeaders.ACCEPT))) {
      request.getHeaders().putSingle(HttpHeaders.ACCEPT, MediaType.APPLICATION_JSON);
    }
  }
}
