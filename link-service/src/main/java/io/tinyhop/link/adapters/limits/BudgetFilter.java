package io.tinyhop.link.adapters.limits;

import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ResourceInfo;
import java.util.OptionalLong;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Meters the accounts' routes. */
class BudgetFilter {
  private final CurrentCaller caller;
  private final BudgetMeter meter;

  BudgetFilter(CurrentCaller caller, BudgetMeter meter) {
    this.caller = caller;
    this.meter = meter;
  }

  /** Runs after the caller is admitted. Admin routes are free, or nobody could lift a budget. */
  @ServerRequestFilter(priority = Priorities.USER + 1)
  public void meter(ResourceInfo route, RoutingContext context) {
    HttpServerRequest request = context.request();
    HttpMethod method = request.method();
    if (Access.Rule.of(route) == Access.Rule.ACCOUNT
        && !HttpMethod.DELETE.equals(method)
        && !route.getResourceMethod().isAnnotationPresent(Paced.class)) {
      String length = request.getHeader("Content-Length");
      meter.meter(
          context,
          caller.get().owner().toHexString(),
          !HttpMethod.GET.equals(method) && !HttpMethod.HEAD.equals(method),
          length == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(length)));
    }
  }
}
