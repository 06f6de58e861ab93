package io.tinyhop.link.adapters.peers.shlink.api;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.api.Parameters;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ErrorDialect;
import io.tinyhop.web.Preflights;
import io.tinyhop.web.ProblemDetails;
import io.tinyhop.web.RouteOrder;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How Shlink's clients show their key, call from other origins, and expect to be refused. */
@Singleton
class Dialect implements ErrorDialect {

  static final String ROOT = "/rest/v{version:\\d}";

  private static final String KEY = "X-Api-Key";

  /** The one route that takes its key in the query. */
  static final String SHORTEN = "/short-urls/shorten";

  private static final Pattern KEY_IN_QUERY = Pattern.compile("(?:^|&)apiKey=([\\w-]+)");
  private static final Pattern SUBJECT =
      Pattern.compile("/rest/v\\d/(short-urls|tags|domains)/(.+?)(/visits|/redirect-rules)?");
  private static final Map<String, String> FIELDS =
      Map.of(
          "url",
          "longUrl",
          "alias",
          "customSlug",
          "expiresAt",
          "validUntil",
          "neverExpires",
          "validUntil",
          "startsAt",
          "validSince",
          "maxClicks",
          "maxVisits",
          "rules",
          "redirectRules",
          "name",
          "newName",
          "rootRedirect",
          "baseUrlRedirect",
          "notFoundRedirect",
          "invalidShortUrlRedirect");

  void register(@Observes Router router) {
    router.route("/rest/*").order(RouteOrder.CORS).handler(Dialect::prepare);
  }

  private static void prepare(RoutingContext context) {
    HttpServerRequest request = context.request();
    HttpServerResponse response = context.response().putHeader("Access-Control-Allow-Origin", "*");
    if (request.method().equals(HttpMethod.OPTIONS)) {
      var _ = Preflights.allow(response, "GET, POST, PUT, PATCH, DELETE").setStatusCode(204).end();
      return;
    }
    // Only the key counts here, never the console's cookie.
    request
        .headers()
        .remove("Cookie")
        .set("Authorization", "Bearer " + requireNonNullElse(keyOf(request), ""));
    // Shlink reads any body as JSON, and some of its clients rely on that.
    request.headers().set("Content-Type", "application/json");
    context.next();
  }

  private static @Nullable String keyOf(HttpServerRequest request) {
    Matcher inQuery = KEY_IN_QUERY.matcher(requireNonNullElse(request.query(), ""));
    return requireNonNullElse(request.path(), "").endsWith(SHORTEN) && inQuery.find()
        ? inQuery.group(1)
        : request.getHeader(KEY);
  }

  @Override
  public boolean isSpokenBy(HttpServerRequest request) {
    return requireNonNullElse(request.path(), "").startsWith("/rest/");
  }

  @Override
  public int statusOf(Problem problem) {
    return problem.type() == ProblemType.INVALID_INPUT ? 400 : ErrorDialect.super.statusOf(problem);
  }

  @Override
  public JsonObject bodyOf(Problem problem, HttpServerRequest request) {
    int status = statusOf(problem);
    return switch (problem.type()) {
      case INVALID_INPUT ->
          bodyOf("invalid-data", status, problem.detail())
              .put(
                  "invalidElements",
                  problem.errors().stream()
                      .map(error -> error.field().replaceFirst("[.\\[].*", ""))
                      .map(field -> FIELDS.getOrDefault(field, field))
                      .distinct()
                      .toList());
      case BAD_REQUEST -> bodyOf("malformed-request-body", status, problem.detail());
      case UNAUTHENTICATED ->
          keyOf(request) == null
              ? bodyOf("missing-authentication", status, "Send an API key as " + KEY + ".")
                  .put("expectedHeaders", List.of(KEY))
              : bodyOf("invalid-api-key", status, "The API key is wrong, expired or revoked.");
      case FORBIDDEN ->
          requireNonNullElse(request.path(), "").endsWith("/tags")
              ? bodyOf("forbidden-tag-operation", status, problem.detail())
              : ProblemDetails.bodyOf(problem);
      case NOT_FOUND -> notFound(problem, request);
      default -> ProblemDetails.bodyOf(problem);
    };
  }

  private static JsonObject notFound(Problem problem, HttpServerRequest request) {
    Matcher subject = SUBJECT.matcher(requireNonNullElse(request.path(), ""));
    if (!subject.matches()) {
      return bodyOf("not-found", 404, problem.detail());
    }
    String name = Parameters.decoded(subject.group(2).replace("+", "%2B"));
    return switch (subject.group(1)) {
      case "tags" -> bodyOf("tag-not-found", 404, problem.detail()).put("tag", name);
      case "domains" -> bodyOf("domain-not-found", 404, problem.detail());
      default ->
          bodyOf("short-url-not-found", 404, problem.detail())
              .put("shortCode", name)
              .put("domain", request.getParam("domain"));
    };
  }

  static JsonObject bodyOf(String type, int status, String detail) {
    String title = Character.toUpperCase(type.charAt(0)) + type.substring(1).replace('-', ' ');
    return JsonObject.of(
        "type",
        "https://shlink.io/api/error/" + type,
        "title",
        title,
        "detail",
        detail,
        "status",
        status);
  }

  static Response refusal(JsonObject body) {
    return Response.status(body.getInteger("status"))
        .type(ProblemDetails.MEDIA_TYPE)
        .entity(body.encode())
        .build();
  }
}
