package io.tinyhop.batches;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.testing.PublicData;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BotRulesTest {
  private static final String CHROME =
      "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WhatsApp/2.24.1.6 A",
        "http.rb/5.1.1 (Mastodon/4.2.0; +https://social.example/)",
        "Mastodon/4.3.0 (http.rb/5.2.0; +https://social.example/)",
        "Slackbot-LinkExpanding 1.0",
        "Slack-ImgProxy",
        "facebookexternalhit/1.1",
        "TelegramBot (like TwitterBot)",
        "Mozilla/5.0 zgrab/0.x",
        "Mozilla/5.0 (compatible; Unheard/1.0)",
        "python-requests/2.32 price-crawler",
        CHROME + " (+https://unheard.example/about)",
        CHROME + " SkypeUriPreview"
      })
  void previewsCrawlersAndScannersAreBots(String agent) {
    assertThat(BotRules.isBot(agent)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "curl/8.5.0",
        "Wget/1.21.4",
        "HTTPie/3.2.2",
        "Java-http-client/25",
        "Java/21.0.2",
        "python-requests/2.32.3",
        "Python/3.12 aiohttp/3.9.5",
        "okhttp/4.12.0",
        "Go-http-client/2.0",
        "Apache-HttpClient/4.5.14 (Java/25)",
        "node",
        "node-fetch/1.0 (+https://github.com/bitinn/node-fetch)",
        "axios/1.7.2",
        "PostmanRuntime/7.39.0",
        "Notes/12 CFNetwork/1494.0.7 Darwin/23.4.0",
        "Mozilla/5.0 (Windows NT 10.0; Microsoft Windows 10.0.22631; en-US) PowerShell/7.4.2"
      })
  void toolsAndLibrariesArePeople(String agent) {
    assertThat(BotRules.isBot(agent)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CHROME,
        CHROME + " [FB_IAB/FB4A;FBAV/480.0.0.54.88;]",
        CHROME + " musical_ly Channel/googleplay",
        CHROME + " NewsApp/3.1 (com.example.newsfeed)",
        CHROME + " GoogleApp/15.10.55",
        "Mozilla/5.0 (Linux; Android 13; CUBOT KingKong 9) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile",
        "Mozilla/5.0 (compatible; MSIE 10.0; Windows NT 6.2; Trident/6.0)",
        "Opera/9.80 (Android; Opera Mini/36.2; U; en) Presto/2.12.423 Version/12.16",
        "Lynx/2.9.0 libwww-FM/2.14"
      })
  void unusualBrowsersArePeople(String agent) {
    assertThat(BotRules.isBot(agent)).isFalse();
  }

  @Test
  void onlyTheStartOfAHugeHeaderIsRead() {
    assertThat(BotRules.isBot(CHROME + " x".repeat(500_000) + " bot")).isFalse();
  }

  @Property(seed = "1")
  void aCrawlerThatSaysSoIsABotWhateverComesFirst(@ForAll @StringLength(max = 300) String start) {
    assertThat(BotRules.isBot(start + " ExampleCrawler/1.0")).isTrue();
  }

  @Test
  void noRealBrowserIsABot() throws IOException {
    assertThat(Files.readAllLines(PublicData.file("browser-user-agents.txt")))
        .hasSize(977)
        .noneMatch(BotRules::isBot);
  }

  @Test
  void atLeast95PercentOfKnownCrawlersAreBots() throws IOException {
    List<String> crawlers =
        new JsonArray(Files.readString(PublicData.file("crawler-user-agents.json")))
            .stream()
                .map(JsonObject.class::cast)
                .filter(
                    entry -> !entry.getJsonArray("tags", new JsonArray()).contains("http-library"))
                .flatMap(entry -> entry.getJsonArray("instances").stream())
                .map(String.class::cast)
                .toList();
    assertThat(crawlers).hasSize(2_014);
    assertThat(crawlers.stream().filter(agent -> !BotRules.isBot(agent)))
        .hasSizeLessThanOrEqualTo(crawlers.size() / 20);
  }
}
