package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One sample for each source. */
class ImportSourcesTest extends Journey {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      nullValues = "-",
      textBlock =
          """
      shlink-web.csv     | Spring, sale | ["print","a,b"]  | 2026-03-01T09:15:00Z | 1234
      shlink-import.csv  | Spring, sale | ["print","news"] | -                    | 0
      shlink.json        | Spring, sale | ["print","news"] | 2026-03-01T09:15:00Z | 1234
      yourls-export.csv  | -            | []               | -                    | 1234
      yourls-table.csv   | Spring, sale | []               | 2026-03-01T09:15:00Z | 1234
      yourls-export.xml  | Spring, sale | []               | 2026-03-01T09:15:00Z | 1234
      yourls-stats.json  | Spring, sale | []               | 2026-03-01T09:15:00Z | 1234
      kutt.json          | Spring, sale | []               | 2026-03-01T09:15:00Z | 1234
      dub.csv            | -            | ["print","news"] | 2026-03-01T09:15:00Z | 1234
      bitly.csv          | Spring, sale | []               | 2026-03-01T09:15:00Z | 1234
      bitly.json         | Spring, sale | ["print","news"] | 2026-03-01T09:15:00Z | 0
      """)
  void keepsWhatTheSourceKnew(
      String sample, String title, String tags, Instant createdAt, long clicks) throws IOException {
    String prefix = "I" + UUID.randomUUID().toString().substring(0, 8);
    String file;
    try (var in = ImportSourcesTest.class.getResourceAsStream("/imports/" + sample)) {
      file =
          new String(in.readAllBytes(), UTF_8)
              .replace("Spr1ng", prefix + "Spr1ng")
              .replace("Autumn2", prefix + "Autumn2");
    }
    var imports = new Imports(owner);

    JsonNode report = imports.run("?domain=localhost", file);

    assertThat(report.get("imported").asInt()).as("%s", report).isEqualTo(2);
    assertThat(report.get("rejected").asInt()).isZero();
    JsonNode link = owner.get("/api/links/" + prefix + "Spr1ng").expect(200).json();
    assertThat(link.get("title").textValue()).isEqualTo(title);
    assertThat(link.get("tags").toString()).isEqualTo(tags);
    assertThat(Link.from(link).allClicks()).isEqualTo(clicks);
    if (createdAt != null) {
      assertThat(Link.from(link).createdAt()).isEqualTo(createdAt);
    }
    assertThat(Link.from(link).expiresAt()).isAfter(Instant.now().plus(Duration.ofDays(5 * 365)));
    assertThat(anyone.visit(prefix + "Spr1ng").location())
        .isEqualTo("https://example.com/spring?a=1&b=2");
    // That YOURLS is in a folder, which stays part of the printed address.
    String autumn = (sample.equals("yourls-stats.json") ? "/go/" : "/") + prefix + "Autumn2";
    assertThat(owner.head(autumn).location()).isEqualTo("https://example.org/autumn");
    assertThat(anyone.head(autumn).status())
        .as("Kutt's had a password")
        .isEqualTo(sample.equals("kutt.json") ? 401 : 302);
    assertThat(imports.run("?domain=localhost", file).get("unchanged").asInt()).isEqualTo(2);
  }
}
