package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportingTest extends Journey {
  private static String newCode() {
    return "i" + UUID.randomUUID().toString().substring(0, 13);
  }

  private static List<Long> counts(JsonNode report) {
    return Stream.of("rows", "imported", "unchanged", "rejected")
        .map(name -> report.required(name).asLong())
        .toList();
  }

  private static List<String> problems(JsonNode report) {
    return report
        .required("problems")
        .valueStream()
        .map(problem -> problem.get("row") + " " + problem.get("message").asText())
        .toList();
  }

  @Test
  void aDryRunReportsWhatTheImportThenDoesAndWritesNothing() {
    Client user = anyone.newAccount().client();
    Link others = stranger.create(newUrl());
    String code = newCode();
    String file =
        String.join(
            "\n",
            "code,url,domain,viewers,clicks",
            code + ",https://example.com/1,bit.ly,,\"1,200\"",
            "",
            others.code() + ",https://example.com/2,,,",
            code + ",https://example.com/3,,,",
            code + ",https://example.com/1,,,",
            newCode() + ",javascript:alert(1),,,",
            code + "v,https://example.com/4,,nobody-here,",
            "api,https://example.com/5,,,",
            newCode() + ",https://example.com/6,,,many");
    var imports = new Imports(user);

    JsonNode dry = imports.run("?dryRun=true&domain=localhost", file);
    assertThat(user.links()).isEmpty();
    JsonNode real = imports.run("?domain=localhost", file);

    assertThat(counts(real)).containsExactly(8L, 3L, 1L, 4L).isEqualTo(counts(dry));
    assertThat(problems(real)).isEqualTo(problems(dry));
    assertThat(String.join("\n", problems(real)))
        .containsSubsequence(
            "2 The domain bit.ly",
            "4 The code",
            "5 The code",
            "7 url",
            "8 The viewer nobody-here",
            "9 alias",
            "10 ",
            "'many'");
    assertThat(user.link(code).clicks()).isEqualTo(1200);
    anyone.visit(code + "v").expect(401);
    assertThat(anyone.visit(others.code()).location()).isEqualTo(others.url());
    anyone.visit(code).expect(302);
    assertThat(counted(user, user.link(code), 1201).clicks()).isEqualTo(1201);
    stranger.get("/api/imports/" + real.get("id").asText()).expect(404);
  }

  @Test
  void rowsWithNoCodeGetTheSameOneEachTime() {
    Client user = anyone.newAccount().client();
    String url = newUrl();
    String file =
        "url,max clicks,password\n" + url + ",,\n" + url + ",3,\n" + url + ",,open sesame\n";
    assertThat(counts(new Imports(user).run(file))).containsExactly(3L, 3L, 0L, 0L);
    assertThat(counts(new Imports(user).run(file))).containsExactly(3L, 0L, 3L, 0L);
    user.tryCreate(Map.of("url", url)).expect(200);
    assertThat(user.links())
        .map(link -> anyone.visit(link.code()).status())
        .containsExactlyInAnyOrder(302, 302, 401);
  }

  @Test
  void whatIsAmbiguousNamesItsOptionAndWritesNothing() {
    Client user = anyone.newAccount().client();
    var imports = new Imports(user);
    String code = newCode();
    String file =
        "code;url;title;created\n" + code + ";https://example.com/;Café;01/02/2024 10:00\n";
    BodyPublisher latin = BodyPublishers.ofString(file, ISO_8859_1);

    assertThat(problems(imports.awaitEnd(imports.start("", latin))))
        .singleElement()
        .asString()
        .contains("UTF-8", "charset=");
    assertThat(problems(imports.run(file)))
        .singleElement()
        .asString()
        .contains("01/02/2024", "dateOrder=");
    assertThat(user.links()).isEmpty();
    assertInvalid(user.send("POST", "/api/imports?charset=klingon", latin), "charset");

    imports.awaitEnd(imports.start("?charset=windows-1252&dateOrder=mdy&tz=Asia/Kolkata", latin));
    assertThat(user.get("/api/links/" + code).text("/title")).isEqualTo("Café");
    assertThat(user.link(code).createdAt()).isEqualTo("2024-01-02T04:30:00Z");

    String settled = newCode();
    imports.run(file.replace(code, settled) + newCode() + ";https://example.com/;;25/02/2024\n");
    assertThat(user.link(settled).createdAt()).isEqualTo("2024-02-01T10:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void anExportComesBackAsTheSameLinksRulesAndTotals(String format) {
    Client before = anyone.newAccount().client();
    Client after = anyone.newAccount().client();
    Account viewer = anyone.newAccount();
    String mark = newCode();
    before.create(
        Map.of(
            "url",
            newUrl(),
            "alias",
            "-" + mark + "é",
            "title",
            "=SUM(A1);\"x\"\nmore",
            "tags",
            List.of("@a,b", "'c|d"),
            "redirectStatus",
            308,
            "forwardQuery",
            false));
    before.create(
        Map.of(
            "url",
            newUrl(),
            "alias",
            mark + "v",
            "private",
            true,
            "viewers",
            List.of(viewer.username()),
            "title",
            "'=quoted"));
    before.create(
        Map.of(
            "url",
            newUrl(),
            "alias",
            mark + "p",
            "password",
            "open sesame",
            "expiresAt",
            Instant.now().plusSeconds(9000).toString()));
    Link limited = before.create(Map.of("url", newUrl(), "alias", mark + "m", "maxClicks", 2));
    anyone.visit(limited.code()).expect(302);
    counted(before, limited, 1);

    String file = before.get("/api/export?format=" + format).expect(200).body();
    // Other codes stand in for another installation.
    String copy = newCode();
    JsonNode report = new Imports(after).run(file.replace(mark, copy));

    assertThat(problems(report)).isEmpty();
    assertThat(shown(after))
        .hasSize(4)
        .containsExactlyInAnyOrderElementsOf(
            shown(before).stream().map(link -> link.replace(mark, copy)).toList());
    assertThat(file.contains("\"'=SUM(A1)")).isEqualTo(format.equals("csv"));
    viewer.client().visit(copy + "v").expect(302);
    anyone.visit(copy + "p").expect(401);
    anyone.withHeader("Link-Password", "open sesame").visit(copy + "p").expect(302);
    anyone.visit(copy + "m").expect(302);
    anyone.visit(copy + "m").expect(410);
  }

  private static List<String> shown(Client caller) {
    return caller.items(
        "/api/links?limit=100",
        link -> ((ObjectNode) link).without(List.of("id", "version")).toString());
  }

  @Test
  void theCodeOfOnesOwnDeletedLinkIsFree() {
    Link link = owner.create(newUrl());
    owner.deleteLink(link.code());
    String file = "code,url\n" + link.code() + ",https://example.com/back\n";
    assertThat(counts(new Imports(stranger).run(file))).containsExactly(1L, 0L, 0L, 1L);
    assertThat(counts(new Imports(owner).run(file))).containsExactly(1L, 1L, 0L, 0L);
    onceItHasSpread().until(() -> anyone.head("/" + link.code()).status() == 302);
  }

  @Test
  void aSpentBudgetMakesItWaitAndLosesNothing() {
    Account account = anyone.newAccount();
    String knobs = "/api/admin/budgets/writes?suffix=" + account.username();
    admin().put(knobs, Map.of("bytes", 1000, "window", 31 * 86_400)).expect(200);
    var imports = new Imports(account.client());
    String address =
        imports.start(
            "",
            BodyPublishers.ofString(
                Stream.generate(Journey::newUrl).limit(1500).collect(Collectors.joining("\n"))));

    JsonNode waiting =
        await()
            .until(
                () -> imports.report(address),
                report -> report.get("waitingForBudget").asBoolean());
    assertThat(waiting.get("totalRows").asInt()).isEqualTo(1500);
    assertThat(waiting.get("imported").asInt()).isEqualTo(1000);

    admin().delete(knobs).expect(204);
    assertThat(counts(imports.awaitEnd(address))).containsExactly(1500L, 1500L, 0L, 0L);
    assertThat(account.client().get("/api/export").body().lines()).hasSize(1501);
  }

  @Test
  void moreThanAGigabyteIsRefusedBeforeItIsSent() throws IOException {
    try (var socket = new Socket(stack.address().getHost(), stack.address().getPort())) {
      socket.setSoTimeout(5000);
      socket
          .getOutputStream()
          .write(
              "POST /api/imports HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1073741825\r\n\r\n"
                  .getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
          .isEqualTo("HTTP/1.1 413");
    }
  }

  @Test
  void aClosedThrottleStopsImportsButNotDryRuns() {
    Account account = anyone.newAccount();
    admin()
        .put("/api/admin/throttles/create?suffix=" + account.username(), Map.of("rps", 0))
        .expect(200);

    assertProblem(
        account.client().send("POST", "/api/imports", BodyPublishers.ofString(newUrl())),
        429,
        "throttled");
    assertThat(new Imports(account.client()).run("?dryRun", newUrl()).get("imported").asInt())
        .isEqualTo(1);
    assertThat(account.client().links()).isEmpty();
  }

  @Test
  void aHostThatIsBlockedWhilePasswordsAreHashedGetsNoOpenLink() {
    Client user = anyone.newAccount().client();
    String host = UUID.randomUUID() + ".example";
    Imports imports = new Imports(user);
    String file =
        IntStream.range(0, 1000)
            .mapToObj(n -> "https://" + host + "/" + n + ",secret" + n)
            .collect(Collectors.joining("\n", "url,password\n", ""));
    String report = imports.start("", BodyPublishers.ofString(file));

    // Links go in a few at a time, each group checked just before it is stored.
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> imports.report(report).get("imported").asInt() > 0);
    admin().put("/api/admin/blocked-hosts/" + host, Map.of()).expect(200);

    assertThat(imports.awaitEnd(report).get("rejected").asInt()).isGreaterThan(500);
    await()
        .untilAsserted(
            () -> assertThat(user.links()).extracting(Link::status).containsOnly("blocked"));
  }
}
