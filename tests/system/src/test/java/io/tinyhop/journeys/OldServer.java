package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tinyhop.client.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Kutt's, Shlink's and YOURLS's lists, with their paging, their refusals and one rate limit. */
final class OldServer implements AutoCloseable {
  static final String KEY = "the-old-key";
  static final String ADMINS_KEY = "the-old-admins-key";

  /** With the times of its visits. */
  record OldLink(String code, String url, String owner, List<Instant> visits) {}

  final List<OldLink> links = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  private final AtomicInteger requests = new AtomicInteger();

  OldServer() throws IOException {
    // The one address that the shared stack may call.
    server = HttpServer.create(new InetSocketAddress("127.0.0.9", 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.9:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    Map<String, String> query =
        Arrays.stream(Objects.toString(exchange.getRequestURI().getQuery(), "").split("&"))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[pair.length - 1]));
    String key =
        query.getOrDefault("signature", exchange.getRequestHeaders().getFirst("X-Api-Key"));
    if (requests.incrementAndGet() == 3) {
      exchange.getResponseHeaders().set("Retry-After", "1");
      send(exchange, 429, Map.of("error", "Rate limit exceeded."));
    } else if (!path.matches("/api/v2/links(/admin)?|/rest/v3/short-urls.*|/yourls-api.php")) {
      send(exchange, 404, "Not found");
    } else if (!ADMINS_KEY.equals(key) && (!KEY.equals(key) || path.endsWith("/admin"))) {
      send(exchange, path.endsWith(".php") ? 403 : 401, Map.of("error", "Unauthorized."));
    } else {
      send(
          exchange,
          200,
          path.startsWith("/api")
              ? kutt(path, query)
              : path.endsWith(".php") ? yourls(query) : shlink(path, query));
    }
  }

  private Object kutt(String path, Map<String, String> query) {
    boolean ofAll = path.endsWith("/admin");
    List<OldLink> listed =
        links.reversed().stream()
            .filter(link -> ofAll || link.owner.equals(links.getFirst().owner))
            .toList();
    return Map.of(
        "total",
        listed.size(),
        "data",
        listed.stream()
            .skip(number(query, "skip", 0))
            .limit(Math.min(50, number(query, "limit", 10)))
            .map(
                link -> {
                  var fields =
                      new HashMap<String, Object>(
                          Map.of(
                              "id",
                              UUID.nameUUIDFromBytes(link.code.getBytes(UTF_8)).toString(),
                              "address",
                              link.code,
                              "target",
                              link.url,
                              "link",
                              "https://kutt.example/" + link.code,
                              "visit_count",
                              ofAll
                                  ? String.format(Locale.US, "%,d", link.visits.size())
                                  : link.visits.size(),
                              "created_at",
                              "2023-03-01T09:15:00.000Z",
                              "password",
                              false,
                              "banned",
                              false));
                  if (ofAll) {
                    fields.putAll(Map.of("email", link.owner, "domain", "kutt.example"));
                  }
                  return fields;
                })
            .toList());
  }

  private Object yourls(Map<String, String> query) {
    Map<String, Object> page = new LinkedHashMap<>();
    links.reversed().stream()
        .skip(number(query, "start", 0))
        .limit(number(query, "limit", 0))
        .forEach(
            link ->
                page.put(
                    "link_" + (page.size() + 1),
                    Map.of(
                        "shorturl",
                        "https://yourls.example/" + link.code,
                        "url",
                        link.url,
                        "timestamp",
                        "2023-03-01 09:15:00",
                        "clicks",
                        "" + link.visits.size())));
    return Map.of("links", page, "stats", Map.of("total_links", "" + links.size()));
  }

  private Object shlink(String path, Map<String, String> query) {
    if (path.endsWith("/redirect-rules")) {
      return Map.of(
          "redirectRules",
          List.of(
              Map.of(
                  "longUrl",
                  "https://example.com/android",
                  "priority",
                  1,
                  "conditions",
                  List.of(Map.of("type", "device", "matchValue", "android")))));
    } else if (path.endsWith("/visits")) {
      OldLink link =
          links.stream()
              .filter(one -> path.endsWith("/" + one.code + "/visits"))
              .findAny()
              .orElseThrow();
      return Map.of(
          "visits",
          page(
              query,
              link.visits.reversed().stream()
                  .map(
                      time ->
                          Map.of(
                              "date",
                              time.toString().replace("Z", "+00:00"),
                              "referer",
                              "https://news.example/a",
                              "userAgent",
                              Journey.CHROME,
                              "visitLocation",
                              Map.of("countryCode", "DE"),
                              "potentialBot",
                              false))
                  .toList()));
    }
    return Map.of(
        "shortUrls",
        page(
            query,
            links.stream()
                .sorted(Comparator.comparing(OldLink::code))
                .map(
                    link ->
                        Map.of(
                            "shortCode",
                            link.code,
                            "shortUrl",
                            "https://shlink.example/" + link.code,
                            "longUrl",
                            link.url,
                            "tags",
                            List.of("old"),
                            "hasRedirectRules",
                            link.equals(links.getFirst()),
                            "visitsSummary",
                            Map.of(
                                "total",
                                link.visits.size(),
                                "nonBots",
                                link.visits.size(),
                                "bots",
                                0)))
                .toList()));
  }

  private static Object page(Map<String, String> query, List<?> all) {
    int size = number(query, "itemsPerPage", 10);
    return Map.of(
        "data",
        all.stream().skip((number(query, "page", 1) - 1L) * size).limit(size).toList(),
        "pagination",
        Map.of("totalItems", all.size(), "pagesCount", Math.ceilDiv(all.size(), size)));
  }

  private static int number(Map<String, String> query, String name, int usual) {
    return Integer.parseInt(query.getOrDefault(name, "" + usual));
  }

  private static void send(HttpExchange exchange, int status, Object body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(Json.write(body).getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
