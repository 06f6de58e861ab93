package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.PastClicks;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.demo.ClickSender;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the API has so that a page can stay true with few calls. */
class ConsoleRoutesTest extends Journey {
  @Test
  void withoutReuseAPlainRequestMakesANewLink() {
    String url = newUrl();
    Link first = owner.create(url);
    Reply second = owner.tryCreate(Map.of("url", url, "title", "Two", "reuse", false)).expect(201);
    assertThat(second.text("/code")).isNotEqualTo(first.code());
    assertThat(second.text("/title")).isEqualTo("Two");
    assertThat(owner.tryCreate(Map.of("url", url, "reuse", true)).expect(200).text("/code"))
        .isEqualTo(first.code());
    assertInvalid(owner.tryCreate(Map.of("url", url, "reuse", "perhaps")), "reuse");
    assertInvalid(owner.patch("/api/links/" + first.code(), Map.of("reuse", false)), "reuse");
  }

  @Test
  void aTakenCodeSaysWhatHasIt() {
    String code = "taken-" + UUID.randomUUID();
    Map<String, Object> request = Map.of("url", newUrl(), "alias", code);
    owner.create(Map.of("url", newUrl(), "alias", code));
    assertThat(owner.tryCreate(request).expect(409).text("/detail"))
        .contains("one of your own links");
    assertThat(stranger.tryCreate(request).expect(409).text("/detail"))
        .contains("someone else's link");
    owner.deleteLink(code);
    assertThat(stranger.tryCreate(request).expect(409).text("/detail"))
        .contains("someone else deleted");
    JsonNode report =
        new Imports(stranger)
            .run(
                "code,url\n%1$s,%2$s\n%1$s-2,%2$s\n%1$s-2,%3$s"
                    .formatted(code, newUrl(), newUrl()));
    assertThat(report.findValuesAsText("message"))
        .satisfiesExactly(
            first -> assertThat(first).contains("someone else deleted"),
            second -> assertThat(second).contains("an earlier row"));
  }

  @Test
  void aListGivesEachLinksLastDaysInTheCallersZone() {
    Account account = anyone.newAccount();
    Link quiet = account.client().create(newUrl());
    Link busy = account.client().create(newUrl());
    // It is about noon there, so the day cannot change during the test.
    ZoneOffset zone = ZoneOffset.ofHours(12 - Instant.now().atOffset(ZoneOffset.UTC).getHour());
    Instant midnight = LocalDate.now(zone).atStartOfDay(zone).toInstant();
    Stream<Instant> edges =
        Stream.of(0L, -1L, -86_400L, -86_401L, -2 * 86_400L, -2 * 86_400L - 1)
            .map(midnight::plusSeconds);
    ClickSender.send(stack, edges.map(time -> PastClicks.on(busy, account, time, CHROME, "", "")));
    counted(account.client(), busy, 6);
    String list = "/api/links?recentDays=3&tz=" + zone;
    assertThat(account.client().get(list).expect(200).json().findValues("recentClicks"))
        .map(JsonNode::toString)
        .containsExactly("[2,2,1]", "[0,0,0]");

    // So many quarters that the worker folds them into the days.
    ClickSender.send(
        stack,
        IntStream.range(0, 400)
            .mapToObj(
                n ->
                    PastClicks.on(
                        quiet, account, midnight.minusSeconds(900L * n + 1), CHROME, "", "")));
    counted(account.client(), quiet, 400);
    assertThat(account.client().get(list).json().at("/items/1/recentClicks"))
        .hasToString("[96,96,0]");
    assertThat(account.client().get("/api/links").body()).doesNotContain("recentClicks");
    assertInvalid(account.client().get("/api/links?recentDays=32"), "recentDays");
    assertInvalid(account.client().get("/api/links?recentDays=3&limit=101"), "limit");
  }

  @Test
  void tagsAreListedWithTheirLinks() {
    Client client = anyone.newAccount().client();
    client.create(Map.of("url", newUrl(), "tags", List.of("b", "$a")));
    client.create(Map.of("url", newUrl(), "tags", List.of("b")));
    client.deleteLink(client.create(Map.of("url", newUrl(), "tags", List.of("b", "gone"))).code());
    assertThat(client.items("/api/tags?limit=1", JsonNode::toString))
        .containsExactly("{\"name\":\"$a\",\"links\":1}", "{\"name\":\"b\",\"links\":2}");
  }

  @Test
  void rejectedRowsCanBeMendedAndSentAgainAndKeepNoPassword() {
    Client client = anyone.newAccount().client();
    var imports = new Imports(client);
    String id =
        imports
            .run(
                "?name=old.csv",
                "Title;Long URL;Password\nfine;https://example.com/fine;\n=1+1;not a url;open sesame\n")
            .get("id")
            .asText();
    String sheet = client.get("/api/imports/" + id + "/rejected").expect(200).body();
    assertThat(sheet)
        .startsWith("row,reason,Title,Long URL,Password,has password\r\n3,")
        .endsWith(",'=1+1,not a url,,true\r\n");
    assertThat(
            imports
                .run(sheet.replace("not a url", "https://example.com/mended"))
                .get("imported")
                .asInt())
        .isOne();
    JsonNode mended = client.get("/api/links?q=mended").json().at("/items/0");
    assertThat(mended.get("title").asText()).isEqualTo("=1+1");
    assertThat(mended.get("private").asBoolean()).isTrue();
    assertThat(
            client.items(
                "/api/imports?limit=1",
                report -> report.get("name").asText() + " " + report.get("rejected")))
        .containsExactly("null 0", "old.csv 1");
    assertThat(anyone.newAccount().client().get("/api/imports").json().get("items")).isEmpty();
  }

  @Test
  void aFileForExcelHasAByteOrderMarkAndItsLinksName() {
    String code = "é" + UUID.randomUUID();
    String encoded = URLEncoder.encode(code, UTF_8);
    owner.create(Map.of("url", newUrl(), "alias", code));
    for (String path :
        List.of("/api/export?format=csv", "/api/clicks?format=csv&code=" + encoded)) {
      assertThat(owner.get(path + "&excel=true").expect(200).body())
          .isEqualTo("\uFEFF" + owner.get(path).expect(200).body());
    }
    assertThat(
            owner
                .get("/api/clicks?format=csv&excel=true&code=" + encoded)
                .header("Content-Disposition"))
        .endsWith("''" + encoded + "-clicks.csv");
    assertInvalid(owner.get("/api/export?excel=perhaps"), "excel");
  }

  @Test
  void anAdminFindsUsersByAnyPartAndSeesTheirOverrides() {
    Client admin = admin();
    String part = UUID.randomUUID().toString();
    String username = "Find-" + part + "-me";
    String id =
        anyone.signUp("Zoë (" + part + ")", username, "a fine password").expect(200).text("/id");
    for (String text : List.of(part.toUpperCase(Locale.ROOT) + "-ME", "ZOË (" + part)) {
      assertThat(
              admin
                  .get("/api/admin/users?q=" + URLEncoder.encode(text, UTF_8))
                  .expect(200)
                  .json()
                  .findValuesAsText("username"))
          .containsExactly(username);
    }
    for (String text : List.of(".*" + part, "%00", "%5CE(")) {
      assertThat(admin.get("/api/admin/users?q=" + text).expect(200).json().get("items")).isEmpty();
    }
    admin.put("/api/admin/throttles/create?suffix=" + username, Map.of("rps", 0.0003)).expect(200);
    admin.put("/api/admin/budgets/reads?suffix=" + username, Map.of("bytes", 7)).expect(200);
    assertThat(admin.get("/api/admin/overrides").expect(200).json().get("items"))
        .filteredOn(item -> item.get("suffix").asText().equals(id))
        .map(
            item ->
                tuple(
                    item.get("name").asText(),
                    item.get("username").asText(),
                    item.get("knobs").elements().next().asDouble()))
        .containsExactly(tuple("create", username, 0.0003), tuple("reads", username, 7.0));
  }

  @Test
  void aDomainThatIsOnlyToBeAddedKeepsWhatItHas() {
    Client admin = admin();
    String path = "/api/admin/domains/" + UUID.randomUUID() + ".example";
    Client adding = admin.withHeader("If-None-Match", "*");
    String root = newUrl();
    adding.put(path, Map.of("rootRedirect", root)).expect(200);
    assertProblem(adding.put(path, Map.of()), 412, "changed-meanwhile");
    assertProblem(adding.put("/api/admin/domains/localhost", Map.of()), 412, "changed-meanwhile");
    assertThat(admin.get("/api/admin/domains").body()).contains(root);
    admin.delete(path).expect(204);
  }

  @Test
  void aRequestMeantForAnotherAccountIsRefused() {
    String id = owner.get("/api/me").text("/id");
    owner.withHeader("Tinyhop-Account", id).get("/api/links").expect(200);
    assertProblem(
        stranger
            .withHeader("Tinyhop-Account", id)
            .post("/api/keys", Map.of("name", "Key", "scope", "read")),
        401,
        "unauthenticated");
  }
}
