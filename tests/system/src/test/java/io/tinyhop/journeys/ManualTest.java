package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.stacks.Commands;
import io.tinyhop.stacks.SharedStack;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the README and the manual as they are printed. */
class ManualTest extends Journey {
  private static final Pattern BLOCK = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL);
  private static final String STRICTLY =
      "set -eo pipefail; shopt -s inherit_errexit; curl() { command curl --fail-with-body \"$@\"; }; cd \"$FOLDER\"\n";

  @Test
  void everyCurlExampleSucceeds(@TempDir Path folder) throws IOException {
    String address = stack.address().toString();
    String token =
        anyone.signIn(SharedStack.ADMIN_USERNAME, SharedStack.ADMIN_PASSWORD).text("/token");
    anyone.signUp("Ada", "ada", UUID.randomUUID().toString()).expect(200);
    owner.create(Map.of("url", newUrl(), "alias", "menu", "password", "sesame"));
    owner.create(Map.of("url", newUrl(), "alias", "hook", "redirectStatus", 307));
    List<Path> pages = new ArrayList<>(List.of(Checkout.root().resolve("README.md")));
    try (Stream<Path> docs = Files.list(Checkout.root().resolve("docs"))) {
      docs.filter(page -> page.toString().endsWith(".md")).forEach(pages::add);
    }

    var output = new StringBuilder();
    for (Path page : pages) {
      for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
        if (block.group(1).contains("curl ")) {
          output.append(
              Commands.run(
                  Map.of(
                      "TINYHOP",
                      address,
                      "TOKEN",
                      token,
                      "ADMIN",
                      SharedStack.ADMIN_USERNAME,
                      "PASSWORD",
                      SharedStack.ADMIN_PASSWORD,
                      "FOLDER",
                      folder.toString()),
                  "bash",
                  "-c",
                  STRICTLY + block.group(1).replace("http://localhost:8080", address)));
        }
      }
    }

    assertThat(output.toString())
        .containsIgnoringCase("location: https://example.com/a/long/address")
        .contains("\"clicks\":", "\"dryRun\":true", "\"rps\":10", "https://example.com/lost");
    assertThat(folder.resolve("links.csv")).content().startsWith("shortUrl,");
    admin().delete("/api/admin/domains/go.example.com").expect(204);
  }
}
