package io.tinyhop.link.adapters.imports.pull;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.link.adapters.imports.read.UnreadableFileException;
import java.io.IOException;
import java.util.Set;

/** Everyone's links with an admin's key, and else the key's own. Kutt keeps no single visits. */
record Kutt(Server server) implements Peer {
  private static final String OWN = "/api/v2/links";
  private static final String ALL = OWN + "/admin";

  @Override
  public String name() {
    return server.name();
  }

  @Override
  public void fetchLinks(Download download, boolean needsOwners) throws IOException {
    boolean isAdmin =
        server.tryToGet(download, ALL + "?limit=1", "/data", Set.of(401, 403)).isPresent();
    Server.fetchAll(
        download,
        "link",
        (links, _) -> {
          JsonNode page =
              server.get(download, (isAdmin ? ALL : OWN) + "?limit=50&skip=" + links, "/data");
          if (needsOwners && !isAdmin) {
            throw new UnreadableFileException(
                0, "Kutt names the links' owners only to an admin. Use an admin's key.");
          }
          return new Server.Page(
              page.get("data").valueStream().toList(), page.path("total").asLong());
        });
    if (!isAdmin) {
      download
          .remarks()
          .accept("The key is not an admin's, so Kutt listed only its owner's links.");
    }
  }
}
