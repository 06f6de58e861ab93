package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are easily misread. */
class ImportReadingTest extends Journey {

  @Test
  void wholePathsStayApartAndNeverExpire() {
    Client user = anyone.newAccount().client();
    String code = "p" + UUID.randomUUID();
    new Imports(user)
        .run(
            "?domain=localhost",
            Stream.of("blog/", "docs/", "")
                .map(
                    folder ->
                        "https://old.example/"
                            + folder
                            + code
                            + ",https://example.com/"
                            + folder
                            + "\n")
                .collect(Collectors.joining("", "Short URL,Long URL\n", "")));

    for (String folder : List.of("blog/", "docs/", "")) {
      assertThat(anyone.visit(folder + code).location()).isEqualTo("https://example.com/" + folder);
    }
    assertThat(user.get("/api/links").json().findValuesAsText("neverExpires")).containsOnly("true");
  }

  @Test
  void theReportSaysWhatBecameOfEachColumnAndAMeaningCanBeSet() {
    String file = "Kürzel,URL,Rubrik\nk" + UUID.randomUUID() + ",https://example.com/,print\n";

    JsonNode guessed = new Imports(owner).run("?dryRun=true", file);
    JsonNode told =
        new Imports(owner).run("?dryRun=true&column.Rubrik=tags&column.K%C3%BCrzel=code", file);

    assertThat(guessed.get("columns").findValuesAsText("name"))
        .containsExactly("Kürzel", "URL", "Rubrik");
    assertThat(guessed.get("columns").findValuesAsText("field"))
        .containsExactly("null", "url", "null");
    assertThat(told.at("/sample/0").toString()).contains(file.substring(18, 55), "[\"print\"]");
  }

  @Test
  void oneUrlUnderTwoTitlesIsTwoLinksAndComesBackWithItsDate() {
    Client user = anyone.newAccount().client();
    var imports = new Imports(user);
    String file =
        "url,title,created\nhttps://example.com/,One,2020-01-02\nhttps://example.com/,Two,2020-01-02\n";

    assertThat(imports.run(file).get("imported").asInt()).isEqualTo(2);
    assertThat(imports.run(file).get("unchanged").asInt()).isEqualTo(2);
    user.links().forEach(link -> user.deleteLink(link.code()));
    assertThat(imports.run(file).get("imported").asInt()).isEqualTo(2);

    assertThat(user.links())
        .map(Link::createdAt)
        .containsOnly(Instant.parse("2020-01-02T00:00:00Z"));
  }

  @Test
  void doubtfulCellsAreNotedAndSwallowedRowsCounted() {
    JsonNode report =
        new Imports(owner)
            .run(
                "?dryRun=true",
                "url,clicks\nreport.pdf,1\nhttps://example.com/a,#DIV/0!\n\"https://example.com/b,1\nhttps://example.com/c,1\n");

    assertThat(report.get("problems").toString()).contains("report.pdf", "#DIV/0!");
    assertThat(List.of(report.get("imported").asInt(), report.get("rejected").asInt()))
        .containsExactly(2, 2);
  }

  /**
   * It has a title above the header, an empty row, styled text, formulas, a link and dates in
   * day-first form.
   */
  @Test
  void aWorkbookThatLibreOfficeWroteIsReadByItsValues() {
    Client user = anyone.newAccount().client();
    var imports = new Imports(user);

    imports.awaitEnd(
        imports.start(
            "",
            BodyPublishers.ofInputStream(
                () -> getClass().getResourceAsStream("/imports/libreoffice.xlsx"))));

    assertThat(
            user.<String>items(
                "/api/links?sort=code",
                link ->
                    Stream.of("code", "url", "title", "clicks")
                        .map(field -> link.get(field).asText())
                        .collect(Collectors.joining(" "))))
        .containsExactly(
            "40417 https://example.com/linked 2024 0",
            "book/formula https://example.com/joined null 0",
            "book/spring https://example.com/spring Café & more 1234");
    assertThat(user.link("book%2Fspring").createdAt()).isEqualTo("2026-02-01T09:15:00Z");
  }

  @Test
  void aWorkbookThatUnpacksToOverAGigabyteIsRefused() throws IOException {
    var bomb = new ByteArrayOutputStream();
    try (var in = new ZipInputStream(getClass().getResourceAsStream("/imports/libreoffice.xlsx"));
        var out = new ZipOutputStream(bomb)) {
      out.setLevel(Deflater.BEST_SPEED);
      byte[] padding = "<!-- -->".repeat(1 << 17).getBytes(UTF_8);
      for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        in.transferTo(out);
        for (int megabyte = 0;
            megabyte < 1030 && entry.getName().endsWith("sheet1.xml");
            megabyte++) {
          out.write(padding);
        }
      }
    }
    var imports = new Imports(owner);

    JsonNode report =
        imports.awaitEnd(
            imports.start("?dryRun=true", BodyPublishers.ofByteArray(bomb.toByteArray())));

    assertThat(report.get("state").asText()).as("%s", report).isEqualTo("failed");
    assertThat(report.toString()).contains("1 GB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void theNewerFieldsSurviveAnExport(String format) {
    Client before = anyone.newAccount().client();
    Client after = anyone.newAccount().client();
    String mark = "e" + UUID.randomUUID();
    var fields =
        new HashMap<String, Object>(
            Map.of(
                "url",
                "https://example.com/{path}?a=1",
                "alias",
                mark + "/old",
                "neverExpires",
                true,
                "startsAt",
                "2031-01-01T00:00:00Z",
                "disabled",
                true,
                "fallbackUrl",
                newUrl(),
                "forwardPath",
                true,
                "overrideQuery",
                true));
    fields.put(
        "rules",
        List.of(
            Map.of(
                "url",
                newUrl(),
                "when",
                Map.of("countries", List.of("FR", "DE"), "query", Map.of("a", "\"b,")))));
    fields.put(
        "split",
        List.of(Map.of("url", newUrl(), "weight", 1), Map.of("url", newUrl(), "weight", 3)));
    before.create(fields);
    before.patch("/api/links/" + mark + "%2Fold", Map.of("alias", mark + "/new")).expect(200);
    String copy = "e" + UUID.randomUUID();

    // Other codes stand in for another installation.
    new Imports(after).run(before.get("/api/export?format=" + format).body().replace(mark, copy));

    assertThat(onlyLinkOf(after))
        .isEqualTo(onlyLinkOf(before).replace(mark, copy))
        .contains(copy + "/old");
  }

  private static String onlyLinkOf(Client user) {
    return ((ObjectNode) user.get("/api/links").json().requiredAt("/items/0"))
        .without(List.of("id", "version"))
        .toString();
  }

  @Test
  void aDomainThatIsNotSetUpIsAskedAboutAndItsLinksCanComeInPrivate() {
    Client user = anyone.newAccount().client();
    String code = "d" + UUID.randomUUID();
    String file = "Short link,Long URL\ngo.intra.example/" + code + ",https://example.com/hr\n";

    JsonNode asked = new Imports(user).run(file);
    assertThat(asked.get("state").asText()).isEqualTo("failed");
    assertThat(asked.at("/questions/0/option").asText()).isEqualTo("domain");
    assertThat(asked.at("/columns/1/samples/0").asText()).isEqualTo("https://example.com/hr");
    assertThat(user.links()).isEmpty();

    new Imports(user)
        .run(
            "?private=true&tag=intranet&domain=" + asked.at("/questions/0/choices/0").asText(),
            file);
    anyone.visit(code).expect(401);
    assertThat(user.get("/api/links/" + code).text("/tags/0")).isEqualTo("intranet");
  }

  @Test
  void eachRecipientGetsALinkAndTheSheetComesBack() {
    Client user = anyone.newAccount().client();
    var imports = new Imports(user);
    String file =
        IntStream.range(0, 200)
            .mapToObj(n -> "Reader " + n + ",https://example.com/survey,,,\n")
            .collect(
                Collectors.joining(
                    "",
                    "Our survey\nRecipient,URL,Password,startsAt,expiresAt\n",
                    "=Late,https://example.com/late,open sesame,2040-01-02,2040-01-01\nTotal,,,,\n"));

    JsonNode first = imports.run(file);
    JsonNode again = imports.run(file);

    assertThat(
            Stream.of("rows", "imported", "rejected", "skipped")
                .map(name -> first.get(name).asInt()))
        .containsExactly(203, 200, 1, 2);
    assertThat(again.get("unchanged").asInt()).isEqualTo(200);
    assertThat(first.at("/problems/1/cells/0").asText()).isEqualTo("=Late");
    assertThat(first.at("/problems/1/message").asText()).contains("startsAt");
    String address = "/api/imports/" + first.get("id").asText();
    String result = user.get(address + "/result").expect(200).body();
    assertThat(result)
        .isEqualTo(user.get("/api/imports/" + again.get("id").asText() + "/result").body())
        .startsWith("Recipient,URL,Password,startsAt,expiresAt,shortUrl,problem")
        .contains("'=Late,https://example.com/late,,2040-01-02,2040-01-01,,");
    assertThat(result.lines().skip(1).limit(200).map(line -> line.split(",", -1)[5]))
        .containsExactlyInAnyOrderElementsOf(user.links().stream().map(Link::shortUrl).toList());
    assertThat(user.get(address + "/rejected").body())
        .contains("Recipient", "'=Late")
        .doesNotContain("sesame");
    assertThat(user.get(address + "/result?format=xlsx").expect(200).body()).startsWith("PK");
    assertInvalid(user.get(address + "/result?format=pdf"), "format");
  }
}
