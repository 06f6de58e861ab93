package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Links come in with their owners and their past, from a running server or a dump. */
class MovingInTest extends Journey {
  private static final Instant MARCH = Instant.parse("2024-03-01T00:00:00Z");
  private static final String IN_MARCH = "/stats?from=2024-03-01&to=2024-03-31&interval=day";

  private OldServer old;
  private String prefix;

  @BeforeEach
  void startTheOldServer() throws IOException {
    old = new OldServer();
    prefix = "m" + UUID.randomUUID().toString().substring(0, 8) + "-";
  }

  @AfterEach
  void stopIt() {
    old.close();
  }

  private void addLinks(int count, List<String> owners) {
    IntStream.range(0, count)
        .forEach(
            n ->
                old.links.add(
                    new OldServer.OldLink(
                        prefix + n,
                        "https://example.com/" + n,
                        owners.get(n % owners.size()),
                        new CopyOnWriteArrayList<>(
                            IntStream.range(0, n == 0 ? 1200 : n % 2)
                                .mapToObj(visit -> MARCH.plus(Duration.ofMinutes(30L * visit)))
                                .toList()))));
  }

  private static JsonNode pull(
      Client caller, String source, String url, String key, String options) {
    String id =
        caller
            .post(
                "/api/imports/pull?domain=localhost" + options,
                Map.of("source", source, "url", url, "key", key))
            .expect(202)
            .text("/id");
    return new Imports(caller).awaitEnd("/api/imports/" + id);
  }

  private static List<Integer> counts(JsonNode report, String... names) {
    assertThat(report.get("state").asText()).as("%s", report).isEqualTo("done");
    return Stream.of(names).map(name -> report.required(name).asInt()).toList();
  }

  @Test
  void kuttsLinksGoToTheirOwners() {
    Account first = anyone.newAccount();
    Account second = anyone.newAccount();
    addLinks(
        120,
        List.of(first.username(), second.username().toUpperCase(Locale.ROOT), "gone@example.com"));

    assertThat(pull(admin(), "kutt", old.url(), OldServer.KEY, "&owners=keep").toString())
        .contains("admin's key");
    assertProblem(
        owner.post(
            "/api/imports/pull?owners=keep",
            Map.of("source", "kutt", "url", old.url(), "key", "k")),
        403,
        "forbidden");
    JsonNode report = pull(admin(), "kutt", old.url(), OldServer.ADMINS_KEY, "&owners=keep");

    assertThat(counts(report, "imported", "withoutOwner")).containsExactly(120, 40);
    assertThat(first.client().links()).hasSize(40);
    assertThat(second.client().links()).hasSize(40);
    assertThat(first.client().link(prefix + 0).clicks()).isEqualTo(1200);
    assertThat(admin().get("/api/links/" + prefix + 2).text("/tags/0"))
        .isEqualTo("owner:gone@example.com");
    assertThat(
            counts(
                pull(admin(), "kutt", old.url(), OldServer.ADMINS_KEY, "&owners=keep"),
                "imported",
                "unchanged"))
        .containsExactly(0, 120);
  }

  @Test
  void shlinksRulesAndVisitsComeInAndASecondPullBringsOnlyWhatIsNew() {
    addLinks(210, List.of(""));

    assertThat(
            counts(
                pull(owner, "shlink", old.url() + "/rest/v3/", OldServer.KEY, ""),
                "imported",
                "visits"))
        .containsExactly(210, 1305);
    old.links.getFirst().visits().add(old.links.getFirst().visits().getLast());
    assertThat(counts(pull(owner, "shlink", old.url(), OldServer.KEY, ""), "imported", "visits"))
        .containsExactly(0, 1);

    JsonNode march = owner.get("/api/links/" + prefix + 0 + IN_MARCH).expect(200).json();
    assertThat(march.get("series").findValuesAsText("clicks"))
        .startsWith("48", "48")
        .contains("49");
    assertThat(march.toString()).contains("news.example", "DE", "Chrome");
    assertThat(owner.link(prefix + 0).allClicks()).isEqualTo(1201);
    assertThat(
            anyone
                .withUserAgent("Mozilla/5.0 (Linux; Android 14; Pixel 8) Mobile")
                .head("/" + prefix + 0)
                .location())
        .isEqualTo("https://example.com/android");
  }

  @Test
  void yourlsIsPagedThrough() {
    addLinks(1100, List.of(""));

    assertThat(
            counts(
                pull(owner, "yourls", old.url() + "/admin/", OldServer.KEY, "&dryRun"),
                "imported",
                "fetched"))
        .containsExactly(1100, 1100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shlink", "yourls", "kutt"})
  void eachMistakeSaysWhatToDoAndNamesNoKey(String source) {
    assertThat(pull(owner, source, old.url(), "a-wrong-key", "").toString())
        .contains("refused the key")
        .doesNotContain("a-wrong-key");
    assertThat(pull(owner, source, old.url() + "/shop", OldServer.KEY, "").toString())
        .contains("Check the address")
        .doesNotContain(OldServer.KEY);
    assertThat(pull(owner, source, stack.address().toString(), OldServer.KEY, "").toString())
        .contains("TINYHOP_OUTBOUND_ALLOW");
    assertInvalid(
        owner.post(
            "/api/imports/pull", Map.of("source", source, "url", "ftp://example.com", "key", "k")),
        "url");
  }

  @Test
  void aDumpsVisitsFillThePastOnceAndTheTotalIsTheLargerCount() {
    Client user = anyone.newAccount().client();
    var imports = new Imports(user);
    String visit = "(1,'2024-03-%s 23:30:00','" + prefix + "%s','direct','%s','192.0.2.1','FR')";
    String dump =
        "INSERT INTO `yourls_log` VALUES "
            + String.join(
                ",",
                visit.formatted("01", "a", CHROME),
                visit.formatted("01", "a", CHROME),
                visit.formatted("02", "a", "Googlebot/2.1"),
                visit.formatted("02", "b", CHROME),
                visit.formatted("02", "b", CHROME),
                visit.formatted("02", "gone", CHROME))
            + ";\nINSERT INTO `yourls_url` VALUES ('%sa','https://example.com/a','','2020-01-01 00:00:00','',10),('%<sb','https://example.com/b','','2020-01-01 00:00:00','',1);\n"
                .formatted(prefix);

    assertThat(counts(imports.run("?dryRun", dump), "rows", "visits")).containsExactly(2, 5);
    JsonNode report = imports.run("?tz=Asia/Tokyo", dump);
    assertThat(counts(report, "rows", "visits")).containsExactly(2, 5);
    assertThat(report.get("problems").toString()).contains("did not come in");
    assertThat(counts(imports.run(dump), "unchanged", "visits")).containsExactly(2, 0);
    String later = "7,2024-03-03 08:00:00," + prefix + "b,direct,curl/8,192.0.2.1,FR\n";
    assertThat(counts(new Imports(stranger).run(later), "visits")).containsExactly(0);
    assertThat(counts(imports.run(later), "rows", "visits")).containsExactly(0, 1);

    assertThat(List.of(user.link(prefix + "a").allClicks(), user.link(prefix + "b").allClicks()))
        .containsExactly(10L, 3L);
    JsonNode march = user.get("/api" + IN_MARCH).expect(200).json();
    assertThat(march.get("series").findValuesAsText("clicks")).startsWith("2", "2", "1", "0");
    assertThat(march.get("botClicks").asInt()).isEqualTo(1);
  }

  @Test
  void theConsoleLeadsThroughAPull() throws Exception {
    List<Account> owners = List.of(anyone.newAccount(), anyone.newAccount(), anyone.newAccount());
    addLinks(120, owners.stream().map(Account::username).toList());

    ConsoleTest.runJourneys(
        stack, "pull", Map.of("CONSOLE_KUTT", old.url(), "CONSOLE_KUTT_KEY", OldServer.ADMINS_KEY));

    assertThat(owners)
        .map(one -> one.client().links().stream().mapToLong(Link::clicks).sum())
        .containsExactly(1220L, 20L, 20L);
  }
}
