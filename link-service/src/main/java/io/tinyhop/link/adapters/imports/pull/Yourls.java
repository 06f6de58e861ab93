package io.tinyhop.link.adapters.imports.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;

/** Its links with their totals. Its API has no log: that is only in a dump. */
record Yourls(Server server, String signature) implements Peer {
  @Override
  public String name() {
    return server.name();
  }

  @Override
  public void fetchLinks(Download download, boolean needsOwners) throws IOException {
    Server.fetchAll(
        download,
        "shorturl",
        (links, _) -> {
          JsonNode page =
              server.get(
                  download,
                  "/yourls-api.php?action=stats&format=json&filter=last&limit=1000&start="
                      + links
                      + "&signature="
                      + URLEncoder.encode(signature, UTF_8),
                  "/stats/total_links");
          return new Server.Page(
              page.path("links").valueStream().toList(), page.at("/stats/total_links").asLong());
        });
  }

  @Override
  public String toString() {
    return "Yourls"; // Its fields include a key.
  }
}
