package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import io.tinyhop.testing.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicUrlsTest extends Journey {
  private static final Pattern WEB_SCHEME = Pattern.compile("(?i)[\\x00-\\x20]*https?:");

  @Test
  void everyRealUrlRedirectsToItself() throws IOException {
    List<String> urls = Files.readAllLines(PublicData.file("urls.txt"));
    List<String> codes =
        urls.stream()
            .map(url -> Map.of("url", url))
            .gather(Gatherers.windowFixed(1000))
            .flatMap(
                requests ->
                    owner
                        .post("/api/links/bulk", requests)
                        .expect(200)
                        .json()
                        .findValuesAsText("code")
                        .stream())
            .toList();
    List<String> locations =
        Parallel.map(codes.size(), 128, i -> anyone.visit(codes.get(i)).location());

    assertThat(urls).isNotEmpty().hasSameSizeAs(locations);
    for (int i = 0; i < urls.size(); i++) {
      assertThat(locations.get(i)).isEqualTo(urls.get(i));
    }
  }

  @Test
  void aBrowserReadsTheLocationAsItWouldReadTheInput() throws IOException {
    List<JsonNode> valid = webPlatformCases().filter(c -> !c.has("failure")).toList();
    assertThat(valid)
        .hasSize(133)
        .allSatisfy(
            c -> {
              String input = c.get("input").asText();
              Reply reply = owner.tryCreate(Map.of("url", input));
              // The one kind refused on purpose: a browser drops or escapes these without a word.
              if (input.chars().anyMatch(Character::isISOControl)) {
                assertThat(assertInvalid(reply, "url")).contains("control character");
              } else {
                String location = anyone.visit(reply.expect(200, 201).text("/code")).location();
                assertThat(BrowserReading.of(location)).isEqualTo(c.get("href").asText());
              }
            });
  }

  @Test
  void whatABrowserRejectsIsRefused() throws IOException {
    assertThat(webPlatformCases().filter(c -> c.has("failure")).map(c -> c.get("input").asText()))
        .hasSize(147)
        .allSatisfy(input -> assertInvalid(owner.tryCreate(Map.of("url", input)), "url"));
  }

  /** The absolute http(s) inputs among the web-platform-tests' URL cases. */
  private static Stream<JsonNode> webPlatformCases() throws IOException {
    return new ObjectMapper()
        .readTree(PublicData.file("urltestdata.json").toFile())
        .valueStream()
        .filter(c -> c.isObject() && c.get("base").isNull())
        .filter(
            c ->
                WEB_SCHEME.matcher(c.get("input").asText().replaceAll("[\t\n\r]", "")).lookingAt());
  }
}
