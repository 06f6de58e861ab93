package io.tinyhop.web.tinyurl;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.web.Preflights;
import io.tinyhop.web.RouteOrder;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Set;

/** The routes that clients of a TinyURL server call. Pages of any origin may call them. */
@Singleton
public class TinyUrlRoutes {
  public static final String PREFIX = "/api/tinyurl/";

  private static final Set<String> ACCOUNT_PATHS = Set.of("/api/signup", "/api/signin");

  public static boolean include(HttpServerRequest request) {
    String path = requireNonNullElse(request.path(), "");
    return path.startsWith(PREFIX) || ACCOUNT_PATHS.contains(path);
  }

  void openToAllOrigins(@Observes Router router) {
    router.route(PREFIX + "*").order(RouteOrder.CORS).handler(TinyUrlRoutes::allow);
    ACCOUNT_PATHS.forEach(
        path -> router.route(path).order(RouteOrder.CORS).handler(TinyUrlRoutes::allow));
  }

  // With "*", a browser lets no other site read a reply to a request that carried cookies.
  private static void allow(RoutingContext context) {
    HttpServerResponse response = context.response().putHeader("Access-Control-Allow-Origin", "*");
    if (!context.request().method().equals(HttpMethod.OPTIONS)) {
      context.next();
      return;
    }
    Preflights.allow(response, "GET, HEAD, POST").setStatusCode(204).end();
  }
}
