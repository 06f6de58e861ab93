package io.tinyhop.link.adapters.imports.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.net.UrlEscapers;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;

/** Its links with their rules, and each link's visits. */
record Shlink(Server server) implements Peer {
  private static final String LINKS = "/rest/v3/short-urls";

  @Override
  public String name() {
    return server.name();
  }

  /** By code: links of one second have no fixed order by date. */
  @Override
  public void fetchLinks(Download download, boolean needsOwners) throws IOException {
    Server.fetchAll(
        download,
        "shortUrl",
        (_, pages) -> {
          JsonNode page =
              server
                  .get(
                      download,
                      LINKS + "?orderBy=shortCode-ASC&itemsPerPage=200&page=" + (pages + 1),
                      "/shortUrls/data")
                  .path("shortUrls");
          for (JsonNode link : page.path("data")) {
            if (link instanceof ObjectNode fields && link.path("hasRedirectRules").asBoolean()) {
              server
                  .tryToGet(download, pathOf(link, "redirect-rules"), "/redirectRules", Set.of(404))
                  .ifPresent(rules -> fields.set("redirectRules", rules.get("redirectRules")));
            }
          }
          return new Server.Page(
              page.path("data").valueStream().toList(), page.at("/pagination/totalItems").asLong());
        });
  }

  /** The newest come first, so the pages hold still only up to a second that has ended. */
  @Override
  public void fetchVisits(Download download) throws IOException {
    Instant end = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    Uninterruptibles.sleepUninterruptibly(Duration.between(Instant.now(), end.plusSeconds(1)));
    String range =
        "itemsPerPage=1000&endDate="
            + URLEncoder.encode(end.toString().replace("Z", "+00:00"), UTF_8);
    BufferedReader links = download.linesSoFar();
    // A link that two pages both held is next to itself.
    String last = "";
    for (String line; (line = links.readLine()) != null; ) {
      JsonNode link = Server.parse(line);
      boolean hasMore =
          link.at("/visitsSummary/total").asLong(1) > 0
              && !link.path("shortUrl").asText().equals(last);
      last = link.path("shortUrl").asText();
      for (int number = 1; hasMore; number++) {
        JsonNode page =
            server
                .tryToGet(
                    download,
                    pathOf(link, "visits") + range + "&page=" + number,
                    "/visits/data",
                    Set.of(404))
                .orElseGet(JsonNodeFactory.instance::objectNode)
                .path("visits");
        download.add(page.path("data").valueStream().map(visit -> logged(link, visit)).toList());
        hasMore =
            !page.path("data").isEmpty() && number < page.at("/pagination/pagesCount").asInt();
      }
    }
  }

  /** In the columns of YOURLS's log, which an import reads already. */
  private static JsonNode logged(JsonNode link, JsonNode visit) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("click_time", visit.path("date").asText(""))
        .put("shorturl", link.path("shortCode").asText(""))
        .put("link", link.path("shortUrl").asText(""))
        .put("domain", link.path("domain").asText(""))
        .put("referrer", visit.path("referer").asText(""))
        .put("user_agent", visit.path("userAgent").asText(""))
        .put("country_code", visit.at("/visitLocation/countryCode").asText(""))
        .put("bot", visit.path("potentialBot").asText(""));
  }

  /** It ends where a parameter can follow. */
  private static String pathOf(JsonNode link, String part) {
    String code =
        UrlEscapers.urlPathSegmentEscaper()
            .escape(link.path("shortCode").asText())
            .replace("%2F", "/");
    return LINKS
        + "/"
        + code
        + "/"
        + part
        + "?"
        + (link.hasNonNull("domain")
            ? "domain=" + URLEncoder.encode(link.get("domain").asText(), UTF_8) + "&"
            : "");
  }
}
