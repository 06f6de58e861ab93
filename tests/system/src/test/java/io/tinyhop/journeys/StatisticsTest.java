package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.PastClicks;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.demo.ClickSender;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsTest extends Journey {
  private static final List<String> BREAKDOWNS =
      List.of("referrers", "countries", "browsers", "systems", "devices");

  private static long sum(JsonNode items) {
    return items.findValues("clicks").stream().mapToLong(JsonNode::asLong).sum();
  }

  private static JsonNode addingUp(Reply reply) {
    JsonNode stats = reply.expect(200).json();
    Stream.concat(Stream.of("series"), BREAKDOWNS.stream())
        .forEach(
            part ->
                assertThat(sum(stats.get(part))).as(part).isEqualTo(stats.get("clicks").asLong()));
    return stats;
  }

  @Test
  void visitsShowInTheLinksAndTheAccountsStatisticsWithBotsApart() {
    Client account = anyone.newAccount().client();
    Link first = account.create(newUrl());
    Link second = account.create(newUrl());
    inBrowser(anyone).withHeader("Referer", "https://t.co/x").visit(first.code());
    inBrowser(anyone).withHeader("Referer", "https://t.co.uk/").visit(first.code());
    anyone.withUserAgent("WhatsApp/2.23.20.0").visit(first.code());
    anyone
        .withHeader("X-Visitor-Country", "FR")
        .withHeader("Referer", "http://$set.example/")
        .visit(second.code());
    counted(account, first, 3);
    counted(account, second, 1);

    JsonNode link =
        addingUp(
            account.get(
                "/api/links/" + first.code() + "/stats?to=" + LocalDate.now(ZoneOffset.UTC)));
    assertThat(List.of(link.get("clicks").asInt(), link.get("botClicks").asInt()))
        .containsExactly(2, 1);
    assertThat(link.get("referrers").findValuesAsText("name")).containsExactly("t.co", "t.co.uk");
    assertThat(link.get("browsers")).hasToString("[{\"name\":\"Chrome\",\"clicks\":2}]");
    assertThat(link.get("countriesSetUp").asBoolean()).isFalse();

    JsonNode all = addingUp(account.get("/api/stats"));
    assertThat(all.get("clicks").asInt()).isEqualTo(3);
    assertThat(all.get("referrers").findValuesAsText("name")).contains("$set.example");
    assertThat(all.get("countries").findValuesAsText("name"))
        .as("a visitor cannot name a country")
        .containsExactly("unknown");
    assertThat(all.get("topLinks").findValuesAsText("code"))
        .containsExactly(first.code(), second.code());
    assertThat(stranger.get("/api/stats").text("/clicks")).isEqualTo("0");
  }

  @Test
  void aLinkNamedLikeTheRemainderRanksAsAnyOther() {
    Client account = anyone.newAccount().client();
    Link other = account.create(Map.of("url", newUrl(), "alias", "other"));
    String prefix = "a" + Long.toHexString(System.nanoTime());
    List<String> ahead = IntStream.range(0, 10).mapToObj(n -> prefix + n).toList();
    for (String alias : ahead) {
      account.create(Map.of("url", newUrl(), "alias", alias));
      anyone.visit(alias).expect(302);
    }
    anyone.visit(other.code()).expect(302);
    assertThat(topLinksAfter(account, 11)).as("a tie goes by the address").isEqualTo(ahead);

    anyone.visit(other.code()).expect(302);
    assertThat(topLinksAfter(account, 12)).hasSize(10).startsWith("other", ahead.getFirst());
  }

  private static List<String> topLinksAfter(Client account, int clicks) {
    return await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> account.get("/api/stats").json(), stats -> stats.get("clicks").asInt() == clicks)
        .get("topLinks")
        .findValuesAsText("code");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "to=9999-12-31T23:59:59Z",
        "to=9999-12-31",
        "from=9999-12-31T23:59:59-18:00&to=9999-12-31T23:59:59-18:00",
        "to=0000-01-01T00:00:00%2B18:00",
        "to=0000-01-01",
        "from=0000-01-01&to=0000-01-02"
      })
  void atTheEndsOfTheCalendarEveryTimeHasAFourDigitYear(String range) {
    for (String tz : List.of("UTC", "-18:00", "%2B18:00", "Asia/Kathmandu")) {
      for (String interval : List.of("hour", "day", "month")) {
        JsonNode stats =
            addingUp(owner.get("/api/stats?" + range + "&tz=" + tz + "&interval=" + interval));
        assertThat(
                Stream.of("from", "to", "time")
                    .flatMap(field -> stats.findValuesAsText(field).stream()))
            .hasSizeGreaterThan(2)
            .allMatch(time -> time.matches("[0-9]{4}-.*Z"));
      }
      owner.get("/api/clicks?" + range + "&tz=" + tz).expect(200);
    }
  }

  @Test
  void lateClicksLandInTheirOwnPeriodsInEveryZoneAndAcrossClockChanges() {
    Account account = anyone.newAccount();
    Link link = account.client().create(newUrl());
    Random random = new Random(1);
    Instant start = Instant.parse("2026-03-25T00:00:00Z");
    List<Instant> times = new ArrayList<>();
    // Large windows are folded into days at once, and the small last one most likely is not.
    for (int size : List.of(3000, 3000, 2)) {
      List<Instant> window =
          random
              .longs(size, 0, Duration.ofDays(14).toSeconds())
              .mapToObj(start::plusSeconds)
              .toList();
      times.addAll(window);
      ClickSender.send(
          stack,
          window.stream()
              .map(
                  time ->
                      PastClicks.on(
                          link,
                          account,
                          time,
                          CHROME,
                          "https://" + random.nextInt(900) + ".example/",
                          "")));
      counted(account.client(), link, times.size());
    }

    for (String tz : List.of("UTC", "Europe/Paris", "Asia/Kathmandu", "Australia/Lord_Howe")) {
      Instant from = LocalDate.parse("2026-03-27").atStartOfDay(ZoneId.of(tz)).toInstant();
      Instant to = LocalDate.parse("2026-04-07").atStartOfDay(ZoneId.of(tz)).toInstant();
      for (String interval : List.of("hour", "day", "month")) {
        JsonNode stats =
            addingUp(
                account
                    .client()
                    .get(
                        "/api/links/"
                            + link.code()
                            + "/stats?from=2026-03-27&to=2026-04-06&tz="
                            + tz
                            + "&interval="
                            + interval));
        Instant end = to;
        for (JsonNode point : stats.get("series").valueStream().toList().reversed()) {
          Instant begin = Collections.max(List.of(from, Instant.parse(point.get("time").asText())));
          Instant until = end;
          assertThat(point.get("clicks").asLong())
              .as("%s %s", tz, point)
              .isEqualTo(
                  times.stream()
                      .filter(time -> !time.isBefore(begin) && time.isBefore(until))
                      .count());
          end = begin;
        }
        assertThat(end).isEqualTo(from);
        assertThat(stats.get("referrers")).hasSize(101);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "from=soon, from",
    "to=2026-13-01, to",
    "tz=Mars/Olympus, tz",
    "interval=fortnight, interval",
    "from=2030-01-02&to=2029-01-01, from",
    "from=0001-01-01&interval=hour, interval"
  })
  void aBadParameterIsNamed(String query, String field) {
    assertInvalid(owner.get("/api/stats?" + query), field);
  }

  @Test
  void withNoS3TheLogIsLocalAndSaysWhyItCanBeNothingElse() {
    assertThat(owner.get("/api/me/click-log").body())
        .isEqualTo("{\"backend\":\"LOCAL\",\"strategy\":\"SINGLE\"}");
    assertThat(
            assertInvalid(owner.put("/api/me/click-log", Map.of("backend", "REMOTE")), "backend"))
        .contains("S3");
    assertThat(
            assertInvalid(owner.put("/api/me/click-log", Map.of("storage", "BATCH")), "strategy"))
        .contains("LOCAL-REMOTE");
  }

  @Test
  void theLogExportsNoAddressAndNoFormula() {
    Link link = owner.create(newUrl());
    inBrowser(anyone).withHeader("Referer", "http://=cmd/").visit(link.code());
    counted(owner, link, 1);

    assertThat(owner.get("/api/clicks?format=csv&code=" + link.code()).expect(200).body().lines())
        .hasSize(2)
        .last()
        .asString()
        .endsWith(
            link.id()
                + ",localhost,"
                + link.code()
                + ",false,'=cmd,unknown,Chrome,Windows,desktop,,,,");
  }
}
