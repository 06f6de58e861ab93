package io.tinyhop.link.adapters.memory;

import static io.tinyhop.api.memory.Weight.KB;
import static io.tinyhop.api.memory.Weight.MB;

import io.tinyhop.api.Page;
import io.tinyhop.api.memory.RouteWeights;
import io.tinyhop.api.memory.Weight;
import io.tinyhop.links.HeavyRead;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.stream.Stream;

/** The routes that hold more than one link. {@link HeavyLinks} adds to those that list links. */
@Singleton
class LinkRouteWeights implements RouteWeights {
  /** A link is held as MongoDB's reply, as a document, and as objects. */
  private static final long LISTED_LINK = 3L * HeavyRead.LARGEST_LIGHT_LINK;

  /** What the search index reads, or the 1,000 links that are checked for a status. */
  private static final long SEARCH = 4 * MB;

  /** One read of the heaviest links, for a reply that is written as it is read. */
  private static final long STREAM = 8 * MB;

  /** Text can double as Java holds it, and up to 200,000 small values cost more than their text. */
  private static final Weight BULK =
      new Weight(
          MB + 512 * KB,
          length -> length * 5 / 2 + Math.min(length * 14, 8 * MB),
          256 * KB,
          20 * MB);

  /** The file goes to disk, and the number of imports has a limit of its own. */
  private static final Weight UPLOAD =
      new Weight(Weight.PLAIN.fixed(), _ -> 0, Long.MAX_VALUE, Long.MAX_VALUE);

  @Override
  public Weight of(String path, HttpServerRequest request) {
    if (path.startsWith("/rest/") && HttpMethod.GET.equals(request.method())) {
      return Weight.of(shlinkReadOf(path, String.valueOf(request.path())));
    }
    return switch (path) {
      case "/api/links", "/api/admin/links" ->
          HttpMethod.POST.equals(request.method()) ? Weight.PLAIN : Weight.of(pageOf(request));
      case "/api/links/bulk" -> BULK;
      case "/api/imports" -> HttpMethod.POST.equals(request.method()) ? UPLOAD : Weight.of(2 * MB);
      case "/api/tinyurl/userlinks" -> Weight.of(STREAM);
      case "/api/export" ->
          Weight.of("qr".equalsIgnoreCase(request.getParam("format")) ? 2 * STREAM : STREAM);
      case "/api/admin/domains/{host}/missed", "/api/admin/domains/{host}/pages/{page}" ->
          Weight.of(8 * MB);
      case "/api/links/{code}/stats", "/api/tags" -> Weight.of(4 * MB);
      case "/api/clicks", "/api/transfers" -> Weight.of(6 * MB);
      case "/api/stats",
          "/api/shares",
          "/api/links/{code}/history",
          "/api/imports/{id}",
          "/api/imports/{id}/rejected",
          "/api/imports/{id}/result" ->
          Weight.of(8 * MB);
      case "/api/directory", "/api/admin/reports", "/api/admin/users/{username}/holdings" ->
          Weight.of(8 * MB);
      case "/api/admin/overrides",
          "/api/audit",
          "/api/admin/audit",
          "/api/teams",
          "/api/admin/teams",
          "/api/teams/{id}/members" ->
          Weight.of(2 * MB);
      case "/api/links/{code}/qr" -> Weight.of(pictureOf(request));
      case "/api/admin/domains/{host}/files/{name}" ->
          new Weight(10 * MB, length -> length * 2, 256 * KB, MB);
      case "/api/tags/{name}", "/api/admin/domains/{host}" -> Weight.of(8 * MB);
      default -> Weight.PLAIN;
    };
  }

  private static long shlinkReadOf(String route, String path) {
    // A page has up to 20,000 tags, or 5,000 visits.
    if (path.matches("/rest/[^/]+/(tags|tags/stats|visits/non-orphan|.+/visits)/?")) {
      return 16 * MB;
    } else if (path.endsWith("/redirect-rules")) {
      return 4 * MB;
    }
    return route.endsWith("}") ? MB : STREAM;
  }

  private static long pageOf(HttpServerRequest request) {
    long list = listOf(Page.size(request.getParam("limit")));
    return Stream.of("q", "tag", "domain", "status", "state", "sort", "recentDays", "broken")
            .anyMatch(request.params()::contains)
        ? Math.max(list, SEARCH)
        : list;
  }

  private static long pictureOf(HttpServerRequest request) {
    if (!"png".equals(request.getParam("format"))) {
      return request.params().contains("logo") ? 4 * MB : 512 * KB;
    }
    return request.params().contains("logo") ? 16 * MB : 3 * MB;
  }

  private static long listOf(int links) {
    return Weight.PLAIN.fixed() + 3 * HeavyLinks.UNRESERVED + links * LISTED_LINK;
  }
}
