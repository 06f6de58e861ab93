package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.PastClicks;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.demo.ClickSender;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A domain with a brand, a language and short codes, and a campaign's daily work on it. */
class FaceTest extends Journey {
  private static final String SLACK = "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)";
  private static final Map<String, Object> CARD =
      Map.of("title", "Lunch \"<b>", "image", "https://example.com/a.png");

  private final String host = "face-" + UUID.randomUUID() + ".test";
  private final String settings = "/api/admin/domains/" + host;
  private Client there;

  @BeforeAll
  void brandADomain() throws IOException {
    admin()
        .put(
            settings,
            Map.of(
                "brand",
                Map.of(
                    "name",
                    "Stadt <Werke>",
                    "color",
                    "003399",
                    "imprintUrl",
                    "example.com/impressum"),
                "language",
                "de",
                "codeLength",
                5,
                "codeAlphabet",
                "readable"))
        .expect(200);
    var png = new ByteArrayOutputStream();
    ImageIO.write(new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB), "png", png);
    admin()
        .send("PUT", settings + "/files/logo", BodyPublishers.ofByteArray(png.toByteArray()))
        .expect(204);
    there = anyone.withHeader("Host", host);
  }

  private Link link(Map<String, Object> more) {
    var fields = new HashMap<String, Object>(Map.of("url", newUrl(), "domain", host));
    fields.putAll(more);
    return owner.create(fields);
  }

  private JsonNode read(Link link) {
    return owner.get("/api/links/" + link.code() + "?domain=" + host).expect(200).json();
  }

  @Test
  void everyPageHasTheBrandInTheVisitorsLanguageOrElseTheDomains() {
    Map<String, String> titles =
        Map.of(
            "nothing-here",
            "Nicht gefunden",
            link(Map.of("password", "open sesame")).code(),
            "erfordert ein Passwort",
            link(Map.of("private", true)).code(),
            "Melden Sie sich an",
            link(Map.of("disabled", true)).code(),
            "deaktiviert",
            link(Map.of()).code() + "+",
            "führt zu",
            "app/report",
            "Link melden");
    onceItHasSpread()
        .untilAsserted(
            () ->
                titles.forEach(
                    (path, title) ->
                        assertThat(
                                inBrowser(there)
                                    .withHeader("Accept-Language", "nl")
                                    .visit(path)
                                    .body())
                            .contains(
                                title,
                                "Stadt &lt;Werke&gt;",
                                "#003399",
                                "https://example.com/impressum",
                                "/app/logo.png")
                            .doesNotContainIgnoringCase("tinyhop")));
    assertThat(there.get("/app/logo.png").expect(200).header("Content-Type"))
        .isEqualTo("image/png");
    assertThat(
            inBrowser(there)
                .withHeader("Accept-Language", "ja-JP")
                .visit("nothing-here")
                .expect(404)
                .body())
        .contains("見つかりません");
    assertThat(there.get("/api/brand").text("/brand/name")).isEqualTo("Stadt <Werke>");
    assertThat(there.visit("nothing-here").text("/title"))
        .as("for a program")
        .isEqualTo("Not found");
  }

  @Test
  void theReportPageNeedsNoScript() {
    Client form = inBrowser(there).withHeader("Content-Type", "application/x-www-form-urlencoded");
    Function<String, String> pageAfter =
        body ->
            inBrowser(there)
                .get(
                    form.send("POST", "/api/reports", BodyPublishers.ofString(body))
                        .expect(303)
                        .header("Location"))
                .body();

    assertThat(pageAfter.apply("shortUrl=" + host + "%2Fa&reason=+"))
        .contains("Es wurde nichts gesendet");
    assertThat(pageAfter.apply("shortUrl=" + host + "%2Fa&reason=Betr%C3%BCger&contact="))
        .contains("Vielen Dank");
    assertThat(admin().get("/api/admin/reports").body()).contains("Betrüger");
  }

  @Test
  void aFaceIsCheckedAndKeptByAChangeThatDoesNotNameIt() {
    Map.<String, Map<String, Object>>of(
            "brand.name",
            Map.of("brand", Map.of("color", "#003399")),
            "brand.color",
            Map.of("brand", Map.of("name", "A", "color", "red;}")),
            "brand.privacyUrl",
            Map.of("brand", Map.of("name", "A", "privacyUrl", "javascript:alert(1)")),
            "language",
            Map.of("language", "tlh"),
            "tracking",
            Map.of("tracking", "none"),
            "codeLength",
            Map.of("codeLength", 3),
            "codeAlphabet",
            Map.of("codeAlphabet", 1),
            "colour",
            Map.of("colour", "red"))
        .forEach((field, body) -> assertInvalid(admin().put(settings, body), field));

    Reply kept = admin().put(settings, Map.of()).expect(200);
    assertThat(
            Stream.of("/brand/color", "/language", "/tracking", "/codeLength", "/codeAlphabet")
                .map(kept::text))
        .containsExactly("#003399", "de", "full", "5", "readable");
  }

  @Test
  void generatedCodesHaveTheDomainsFormByEveryWayIn() {
    Link made = link(Map.of());
    assertThat(made.code()).matches("[2-9b-z&&[^eilou]]{5}");
    assertThat(link(Map.of("url", made.url())).id()).isEqualTo(made.id());
    assertThat(link(Map.of("codeLength", 12)).code()).hasSize(12);
    assertInvalid(owner.tryCreate(Map.of("url", newUrl(), "codeLength", 17)), "codeLength");

    Client importer = anyone.newAccount().client();
    new Imports(importer)
        .run(
            "url,domain,Notes\nhttps://example.com/,"
                + host
                + ",one\nhttps://example.com/,"
                + host
                + ",two");
    assertThat(importer.links()).hasSize(2).allMatch(link -> link.code().length() == 5);
  }

  @Test
  void onlyAPreviewBotGetsTheCardAndNeverOfAProtectedLink() {
    Link open = link(Map.of("card", CARD));

    assertThat(there.withUserAgent(SLACK).visit(open.code()).expect(200).body())
        .contains(
            "\"og:title\" content=\"Lunch &quot;&lt;b&gt;\"",
            "\"og:image\" content=\"https://example.com/a.png\"");
    for (String agent :
        List.of(CHROME, CHROME + " [FBAN/FBIOS;FBAV/480.0]", "Googlebot/2.1", "curl/8")) {
      assertThat(there.withUserAgent(agent).visit(open.code()).location()).isEqualTo(open.url());
    }
    Map.<String, Object>of(
            "private", true, "password", "open sesame", "maxClicks", 3, "disabled", true)
        .forEach(
            (field, value) ->
                assertThat(
                        there
                            .withUserAgent(SLACK)
                            .visit(link(Map.of("card", CARD, field, value)).code())
                            .body())
                    .as(field)
                    .doesNotContain("Lunch"));
    assertThat(
            owner
                .withHeader("Host", host)
                .withUserAgent(SLACK)
                .visit(link(Map.of("card", CARD, "private", true)).code())
                .status())
        .isEqualTo(302);
  }

  @Test
  void aNoteIsSearchedToItsEndAndShownToNoVisitor() {
    String words = IntStream.range(0, 300).mapToObj(n -> "w" + n).collect(Collectors.joining(" "));
    Link noted = link(Map.of("note", words + " Druckerei"));

    assertThat(owner.get("/api/links?q=drucker").json().findValuesAsText("code"))
        .containsExactly(noted.code());
    String token =
        owner
            .post("/api/shares", Map.of("code", noted.code(), "domain", host))
            .expect(201)
            .text("/token");
    assertThat(
            anyone.get("/api/shared/" + token).expect(200).body()
                + inBrowser(there).visit(noted.code() + "+").expect(200).body())
        .doesNotContain("Druckerei");
    assertInvalid(owner.tryCreate(Map.of("url", newUrl(), "note", "x".repeat(2001))), "note");
  }

  @Test
  void anErasureKeepsWhatALimitHasSpent() {
    Link limited = link(Map.of("maxClicks", 2));
    inBrowser(there).visit(limited.code()).expect(302);
    await().atMost(Duration.ofSeconds(30)).until(() -> read(limited).get("clicks").asInt() == 1);
    String clicks = "/api/links/" + limited.code() + "/clicks?domain=" + host;

    stranger.delete(clicks).expect(404);
    owner.delete(clicks).expect(202);

    assertThat(read(limited).get("clicks").asInt()).isZero();
    assertThat(
            owner.get("/api/clicks?code=" + limited.code() + "&domain=" + host).json().get("items"))
        .isEmpty();
    assertThat(owner.get("/api/audit").json().findValuesAsText("action")).contains("clicks.erased");
    inBrowser(there).visit(limited.code()).expect(302);
    inBrowser(there).visit(limited.code()).expect(410);
  }

  @Test
  void statisticsComeByWeekAndAsCsv() {
    var account = anyone.newAccount();
    Link link = account.client().create(newUrl());
    // A Sunday's last hour and a Monday's first, in Berlin.
    ClickSender.send(
        stack,
        Stream.of("2026-03-29T21:30:00Z", "2026-03-29T22:30:00Z", "2026-04-05T12:00:00Z")
            .map(
                time ->
                    PastClicks.on(
                        link, account, Instant.parse(time), CHROME, "https://=cmd/", "")));
    counted(account.client(), link, 3);
    String csv =
        "/api/links/"
            + link.code()
            + "/stats?from=2026-03-25&to=2026-04-05&tz=Europe/Berlin&interval=week&format=csv";

    assertThat(account.client().get(csv + "&table=series").expect(200).body().lines())
        .containsExactly(
            "table,name,clicks,visitors", "series,2026-03-23,1,", "series,2026-03-30,2,");
    assertThat(account.client().get(csv).body().lines())
        .contains("referrers,'=cmd,3,", "browsers,Chrome,3,");
    assertInvalid(account.client().get(csv + "&table=cities"), "table");
  }

  @Test
  void qrCodesComeAsAZipForATagOrASelection() throws IOException {
    Stream.of("Poster", "poster", "a/b")
        .forEach(alias -> link(Map.of("alias", alias, "tags", List.of("zip"))));
    Link elsewhere = owner.create(newUrl());

    assertThat(unzipped("tag=zip&color=003399"))
        .containsOnlyKeys("a_b.svg", "poster.svg", "Poster (2).svg")
        .containsEntry(
            "poster.svg", owner.get("/api/links/poster/qr?color=003399&domain=" + host).body());
    assertThat(unzipped("image=png&link=" + host + "/a/b&link=localhost/" + elsewhere.code()))
        .containsOnlyKeys(host + "/a_b.png", "localhost/" + elsewhere.code() + ".png");
    assertInvalid(owner.get("/api/export?format=qr&tag=zip&color=ffffff"), "color");
    stranger.get("/api/export?format=qr&link=" + host + "/poster").expect(404);
  }

  private Map<String, String> unzipped(String query) throws IOException {
    String key =
        owner.post("/api/keys", Map.of("name", "zip", "scope", "read")).expect(201).text("/key");
    Map<String, String> files = new HashMap<>();
    try (var zip =
        new ZipInputStream(
            request()
                .header("Authorization", "Bearer " + key)
                .get("/api/export?format=qr&" + query)
                .then()
                .statusCode(200)
                .extract()
                .asInputStream())) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        files.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
      }
    }
    return files;
  }

  @Test
  void aMisprintShowsAmongTheMissedCodesDespiteAScanUntilItIsCreated() {
    Parallel.map(
        1500,
        4,
        n ->
            inBrowser(there)
                .visit(
                    n % 50 == 0
                        ? "fr%C3%BChling."
                        : n % 50 == 1 ? "apple-touch-icon.png" : "scan" + n)
                .expect(404));
    String missed = settings + "/missed";

    await()
        .atMost(Duration.ofSeconds(40))
        .untilAsserted(
            () ->
                assertThat(admin().get(missed).json().at("/items/0").toString())
                    .isEqualTo("{\"code\":\"frühling\",\"visits\":30}"));
    assertThat(admin().get(missed).json().findValuesAsText("code"))
        .hasSize(100)
        .doesNotContain("apple-touch-icon.png");
    String key =
        admin()
            .post("/api/keys", Map.of("name", "orphans", "scope", "admin"))
            .expect(201)
            .text("/key");
    await()
        .atMost(Duration.ofSeconds(40))
        .until(
            () ->
                anyone
                        .withHeader("X-Api-Key", key)
                        .get("/rest/v3/visits")
                        .json()
                        .at("/visits/orphanVisits/nonBots")
                        .asInt()
                    >= 1500);

    link(Map.of("alias", "frühling"));
    assertThat(admin().get(missed).json().findValuesAsText("code")).doesNotContain("frühling");
  }
}
