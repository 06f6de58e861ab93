package io.tinyhop.domains.pages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tinyhop.domains.Brand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisitorPagesTest {
  private static final PageTexts TEXTS = new PageTexts(Optional.empty());
  private static final Brand BRAND =
      new Brand(
          "Stadtwerke",
          "#003399",
          "https://example.com/impressum",
          "https://example.com/datenschutz",
          "hilfe@example.com");

  private static Stream<Html> everyPage(Brand brand, String language, String text) {
    var pages = new VisitorPages(brand, null, TEXTS.choose(language, null));
    return Stream.concat(
        Stream.of(PageKind.values()).map(kind -> pages.refusal(kind, 410, text)),
        Stream.of(
            pages.refusal(400, text),
            pages.preview(List.of(text, text), text),
            pages.report(text, true)));
  }

  @Test
  void everyLanguageHasEveryText() {
    Map<String, String> english = PageTexts.builtIn("en");
    assertThat(PageTexts.BUILT_IN)
        .containsExactly("en", "de", "fr", "es", "pt", "ja")
        .allSatisfy(
            language -> {
              assertThat(PageTexts.builtIn(language))
                  .containsOnlyKeys(english.keySet())
                  .doesNotContainValue("");
              assertThat(everyPage(null, language, "/a"))
                  .allSatisfy(
                      page ->
                          assertThat(page.text())
                              .contains("<html lang=\"" + language + "\">")
                              .doesNotContain("{{"));
            });
  }

  @Test
  void everyPageHasTheBrandAndNotTinyhopsName() {
    assertThat(PageTexts.BUILT_IN.stream().flatMap(language -> everyPage(BRAND, language, "/a")))
        .allSatisfy(
            page ->
                assertThat(page.text())
                    .contains(
                        "Stadtwerke",
                        "--accent: #003399",
                        "href=\"" + BRAND.imprintUrl(),
                        "href=\"" + BRAND.privacyUrl(),
                        "mailto:hilfe@example.com")
                    .doesNotContainIgnoringCase("tinyhop"));
  }

  @Test
  void aColourIsUsedOnlyWhereItCanBeRead() {
    var yellow = new Brand("Post", "#ffcc00", null, null, null);
    assertThat(
            List.of(
                BRAND.accentOnLight(),
                BRAND.accentOnDark(),
                yellow.accentOnLight(),
                yellow.accentOnDark()))
        .containsExactly("#003399", "#ebf2ef", "#15211d", "#ffcc00");
  }

  @Test
  void aPlainPageIsSmallAndLoadsNothing() {
    assertThat(
            new VisitorPages(null, null, TEXTS.choose(null, null))
                .refusal(PageKind.EXPIRED, 410, "/a")
                .text())
        .contains("<title>This link has expired", "Error 410")
        .hasSizeLessThan(4_096)
        .doesNotContain("<script", "src=", "href=", "url(", "@import", "style=");
  }

  @Test
  void thePolicyAllowsExactlyThePagesStyle() throws NoSuchAlgorithmException {
    for (Html page :
        Stream.concat(everyPage(null, "en", "/a"), everyPage(BRAND, "en", "/a")).toList()) {
      byte[] style = page.text().split("</?style>", -1)[1].getBytes(UTF_8);
      String hash =
          Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-256").digest(style));
      assertThat(page.policy())
          .startsWith("default-src 'none'; style-src 'sha256-" + hash + "';")
          .doesNotContain("unsafe");
    }
  }

  @Property(seed = "1", tries = 100)
  void noTextAddsATagOrAnAttribute(
      @ForAll @Chars({'<', '>', '/', 'p', '&', '"', '$', '\\', '{', '}'}) String text) {
    assertThat(markupWith(text + "{{style}}")).isEqualTo(markupWith("plain"));
  }

  private static List<String> markupWith(String text) {
    return everyPage(new Brand(text, null, text, text, text), "en", text)
        .map(page -> page.text().replaceAll("\"[^\"<>]*\"", "").replaceAll(">[^<]*", ">"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "de-CH,de;q=0.9,en;q=0.8|de",
        "nl,pt-BR;q=0.8|pt",
        "en;q=0.2,JA|ja",
        "de;q=0,es|es",
        "nl|fr",
        "*|fr",
        "|fr",
        "de;q=x|fr",
        "-|fr",
        ",,|fr"
      })
  void aVisitorGetsTheirLanguageOrElseTheDomains(String accepted, String expected) {
    assertThat(TEXTS.choose(accepted, "fr").language()).isEqualTo(expected);
  }

  @Test
  void anOperatorsFilesChangeATextAndAddALanguage(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("DE.properties"), "\uFEFFexpired.title = Vorüber\r\n");
    Files.writeString(folder.resolve("de_CH.properties"), "unknown.title=Nöd gfunde");
    Files.writeString(folder.resolve("nl.properties"), "expired.title=Verlopen");
    var texts = new PageTexts(Optional.of(folder.toString()));

    assertThat(texts.choose("de-AT", null).texts())
        .containsEntry("expired.title", "Vorüber")
        .containsEntry("unknown.title", "Nicht gefunden");
    assertThat(texts.choose("de-CH", null).texts())
        .containsEntry("expired.title", "Vorüber")
        .containsEntry("unknown.title", "Nöd gfunde");
    assertThat(texts.choose("nl-BE", null).texts())
        .containsEntry("expired.title", "Verlopen")
        .containsEntry("unknown.title", "Not found");

    Files.writeString(folder.resolve("fr.properties"), "expired.title=Expiré", ISO_8859_1);
    assertThatThrownBy(() -> new PageTexts(Optional.of(folder.toString())))
        .hasMessageContainingAll("fr.properties", "UTF-8");
  }
}
