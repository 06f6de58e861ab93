package io.tinyhop.links.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tinyhop.testing.PublicData;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Real URLs, and the absolute http(s) cases of the web-platform-tests URL suite. */
class PublicUrlsTest {
  @Test
  void realUrlsRedirectUnchanged() throws IOException {
    List<String> urls = Files.readAllLines(PublicData.file("urls.txt"));
    assertThat(urls)
        .hasSize(29_636)
        .allSatisfy(
            url -> {
              Destination destination = Destination.parse(url, Set.of());
              assertThat(destination.url()).isEqualTo(url);
              assertThat(destination.location()).isEqualTo(url);
            });
  }

  @Test
  void aBrowserReadsTheLocationAsItWouldReadTheInput() throws IOException {
    assertThat(standardCases().stream().filter(c -> isValid(c) && !hasControl(c)))
        .hasSize(120)
        .allSatisfy(
            c -> {
              Destination destination = parse(c);
              assertThat(Browser.follow(destination.location(), "http"))
                  .isEqualTo(c.getString("href"));
              assertThat(Browser.follow(destination.location(), "https"))
                  .isEqualTo(c.getString("href"));
              assertThat(destination.host()).isEqualTo(c.getString("hostname"));
              String usualPort = c.getString("protocol").equals("https:") ? "443" : "80";
              assertThat(destination.port())
                  .hasToString(c.getString("port").isEmpty() ? usualPort : c.getString("port"));
            });
  }

  @Test
  void whatABrowserRefusesIsRefused() throws IOException {
    assertThat(standardCases().stream().filter(c -> !isValid(c)))
        .hasSize(147)
        .allSatisfy(
            c ->
                assertThatThrownBy(() -> parse(c)).isInstanceOf(InvalidDestinationException.class));
  }

  @Test
  void controlCharactersAreRefusedThoughABrowserTakesThem() throws IOException {
    assertThat(standardCases().stream().filter(c -> isValid(c) && hasControl(c)))
        .hasSize(13)
        .allSatisfy(
            c -> assertThatThrownBy(() -> parse(c)).hasMessageContaining("control character"));
  }

  @Test
  void theModelBrowserNoticesALocationThatDependsOnItsBase() {
    assertThat(Browser.follow("http:example.com/", "http"))
        .isEqualTo("http://s.example/example.com/");
    assertThat(Browser.follow("http:example.com/", "https")).isEqualTo("http://example.com/");
    assertThat(Browser.follow("https:/x", "https")).isEqualTo("https://s.example/x");
    assertThat(Browser.follow("example.com/page", "http"))
        .isEqualTo("http://s.example/example.com/page");
  }

  private static Destination parse(JsonObject standardCase) {
    return Destination.parse(standardCase.getString("input"), Set.of());
  }

  private static boolean isValid(JsonObject standardCase) {
    return !standardCase.getBoolean("failure", false);
  }

  private static boolean hasControl(JsonObject standardCase) {
    return standardCase.getString("input").chars().anyMatch(Character::isISOControl);
  }

  private static List<JsonObject> standardCases() throws IOException {
    return new JsonArray(Files.readString(PublicData.file("urltestdata.json")))
        .stream()
            .filter(JsonObject.class::isInstance)
            .map(JsonObject.class::cast)
            .filter(c -> c.getString("base") == null)
            .filter(
                c ->
                    c.getString("input")
                        .replaceAll("[\t\n\r]", "")
                        .trim()
                        .matches("(?is)https?:.*"))
            .toList();
  }
}
