package io.tinyhop.link.adapters.imports.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The same two links and three visits, as each tool saves YOURLS's tables. mariadb-dump wrote the
 * SQL.
 */
class DumpsTest {
  private static final List<String> LINKS =
      List.of(
          "autumn https://example.org/it's?a=(1),2;", "spring https://example.com/spring?a=1&b=2");

  private static byte[] sample(String name) throws IOException {
    try (var in = DumpsTest.class.getResourceAsStream("/dumps/" + name)) {
      return in.readAllBytes();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"mariadb.sql", "mariadb-compact.sql", "phpmyadmin.xml", "phpmyadmin.json"})
  void linksAndVisitsAreReadPackedOrNot(String name) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(sample(name));
    }

    for (byte[] file : List.of(sample(name), packed.toByteArray())) {
      Reading reading = Reading.of(file, Hints.NONE, Map.of());
      assertThat(reading.links()).isEqualTo(LINKS);
      assertThat(reading.of(Row.Kind.LINK).getLast().get(Column.TITLE))
          .contains("Café \"Spring\" \\ sale");
      assertThat(reading.of(Row.Kind.VISIT))
          .map(row -> row.get(Column.COUNTRY).orElse(""))
          .containsExactly("DE", "", "US");
      assertThat(reading.rows()).hasSize(5);
    }
  }

  @Test
  void aDumpThatIsCutOffLosesItsLastRowOpenly() throws IOException {
    String dump = new String(sample("mariadb.sql"), UTF_8);
    Reading reading = Reading.of(dump.substring(0, dump.indexOf("/spring?")));

    assertThat(reading.links()).containsExactly(LINKS.getFirst());
    assertThat(reading.of(Row.Kind.FAULTY))
        .singleElement()
        .extracting(Row::reason)
        .asString()
        .contains("cut off");
  }

  @Test
  void twoInstallationsAreAskedAboutAndNoneIsRefused() throws IOException {
    String dump = new String(sample("mariadb.sql"), UTF_8);

    assertThat(Reading.of(dump + dump.replace("yourls_", "old_")).questions())
        .singleElement()
        .extracting(Questions.Question::choices)
        .isEqualTo(List.of("yourls_url", "old_url"));
    assertThatThrownBy(
            () ->
                Reading.of(
                    "-- MySQL dump\nINSERT INTO `wp_posts` VALUES (1,'https://example.com/');\n"))
        .hasMessageContaining("no links of YOURLS");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "click_id,click_time,shorturl,referrer,user_agent,ip_address,country_code\n"})
  void theLogAsCsvIsVisits(String header) throws IOException {
    assertThat(
            Reading.of(
                    header
                        + "1,2024-03-01 09:15:00,spring,https://news.example/a,curl/8,192.0.2.1,DE\n")
                .rows())
        .map(Row::kind)
        .containsExactly(Row.Kind.VISIT);
  }
}
