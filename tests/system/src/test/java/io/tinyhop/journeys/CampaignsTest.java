package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.batches.Click;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.PastClicks;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.demo.ClickSender;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Visitors, sums by tag, shared pages and the newest clicks. */
class CampaignsTest extends Journey {

  @Test
  void aVisitorCountsOnceOnEveryReplicaAndABotNever() {
    Client user = anyone.newAccount().client();
    Link one = user.create(Map.of("url", newUrl(), "tags", List.of("spring")));
    Link two = user.create(Map.of("url", newUrl(), "tags", List.of("spring")));
    for (URI replica : replicas()) {
      for (String address : List.of("192.0.2.1", "192.0.2.2")) {
        Client visitor = anyone.at(replica).withHeader("X-Real-IP", address);
        inBrowser(visitor).visit(one.code()).expect(302);
        inBrowser(visitor).visit(two.code()).expect(302);
        visitor.withUserAgent("curl/8.5.0").visit(two.code()).expect(302);
        visitor.withUserAgent("Googlebot/2.1").visit(two.code()).expect(302);
      }
    }

    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> user.get("/api/stats").text("/clicks").equals("12"));
    assertThat(
            Stream.of(
                "links/" + one.code() + "/stats",
                "links/" + two.code() + "/stats",
                "stats",
                "stats?tag=Spring",
                "stats?domain=localhost",
                "stats?tag=none"))
        .map(path -> user.get("/api/" + path).expect(200).text("/visitors"))
        .containsExactly("2", "4", "4", "4", "4", "0");
    assertThat(user.get("/api/stats?tag=spring").json().get("topLinks").findValuesAsText("clicks"))
        .containsExactly("8", "4");
  }

  @Test
  void anyRangeOfATagMatchesACountByHand() {
    Account account = anyone.newAccount();
    Client user = account.client();
    List<Link> links =
        IntStream.range(0, 4)
            .mapToObj(
                n -> user.create(Map.of("url", newUrl(), "tags", List.of(n < 3 ? "in" : "out"))))
            .toList();
    var random = new Random(17);
    Instant start = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(100));
    List<Click> all = new ArrayList<>();
    // In rounds, so that late clicks fall into days that are summed already.
    for (int round = 0; round < 3; round++) {
      List<Click> more =
          Stream.generate(
                  () ->
                      PastClicks.by(
                          new Random(random.nextInt(12)).nextLong(),
                          links.get(random.nextInt(4)),
                          account,
                          start.plusSeconds(random.nextInt(100 * 86_400)),
                          CHROME))
              .limit(round == 2 ? 9 : 1500)
              .toList();
      all.addAll(more);
      ClickSender.send(stack, more.stream());
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> user.links().stream().mapToLong(Link::clicks).sum() == all.size());
    }
    List<Click> tagged =
        all.stream().filter(click -> !click.address().equals(links.get(3).code())).toList();
    Collection<Long> firstOfEachDay =
        tagged.stream()
            .collect(
                Collectors.toMap(
                    click -> click.timeMillis() / 86_400_000 + " " + click.extras().visitor(),
                    Click::timeMillis,
                    Math::min))
            .values();

    for (int trial = 0; trial < 25; trial++) {
      Instant from = start.plusSeconds(900L * random.nextInt(5000));
      Instant to = from.plusSeconds(900L * random.nextInt(1, 6000));
      Predicate<Long> inRange = time -> time >= from.toEpochMilli() && time < to.toEpochMilli();
      JsonNode stats =
          user.get("/api/stats?tag=in&tz=Asia/Kolkata&from=" + from + "&to=" + to)
              .expect(200)
              .json();

      long clicks = tagged.stream().map(Click::timeMillis).filter(inRange).count();
      assertThat(
              List.of(
                  stats.get("clicks").asLong(),
                  sum(stats, "series", "clicks"),
                  sum(stats, "sources", "clicks"),
                  sum(stats, "browsers", "clicks"),
                  sum(stats, "topLinks", "clicks")))
          .containsOnly(clicks);
      assertThat(List.of(stats.get("visitors").asLong(), sum(stats, "series", "visitors")))
          .containsOnly(firstOfEachDay.stream().filter(inRange).count());
    }

    List<String> oldestFirst = user.items("/api/clicks?limit=1000", JsonNode::toString);
    assertThat(user.items("/api/clicks?order=desc&limit=333", JsonNode::toString))
        .hasSameSizeAs(all)
        .isEqualTo(oldestFirst.reversed());
    assertThat(user.get("/api/export?format=jsonl&tag=out").body().lines())
        .singleElement()
        .asString()
        .contains(links.get(3).code());
  }

  @Test
  void clicksFromBeforeVisitorsSaySo() {
    Account account = anyone.newAccount();
    Link link = account.client().create(newUrl());
    Instant today = Instant.now().truncatedTo(ChronoUnit.DAYS);
    ClickSender.send(
        stack,
        Stream.of(
            PastClicks.on(link, account, today.minusSeconds(100_000), CHROME, "", ""),
            PastClicks.by(1234, link, account, today.minusSeconds(10), CHROME)));
    counted(account.client(), link, 2);
    String path =
        "/api/links/" + link.code() + "/stats?from=" + today.minus(Duration.ofDays(2)) + "&to=";

    JsonNode both = account.client().get(path + today).json();
    assertThat(both.findValuesAsText("visitors")).containsExactly("1", "null", "1");
    assertThat(both.get("visitorsComplete").asBoolean()).isFalse();
    assertThat(
            account
                .client()
                .get(path + today.minus(Duration.ofDays(1)))
                .json()
                .get("visitors")
                .isNull())
        .isTrue();
  }

  @Test
  void aSharedPageHidesWhatIsProtectedAndEndsWithItsShareOrItsLink() {
    Client user = anyone.newAccount().client();
    List<Map<String, Object>> split =
        Stream.of("a", "b")
            .map(
                path ->
                    Map.<String, Object>of(
                        "url",
                        "https://example.com/secret-" + path + "?utm_campaign=secret",
                        "weight",
                        1))
            .toList();
    Link capped =
        user.create(
            Map.of(
                "url",
                newUrl(),
                "maxClicks",
                9,
                "split",
                split,
                "title",
                "secret",
                "tags",
                List.of("shown")));
    Link open = user.create(Map.of("url", newUrl(), "tags", List.of("shown")));
    for (Link link : List.of(capped, open)) {
      inBrowser(anyone).visit(link.code()).expect(302);
      counted(user, link, 1);
    }
    Reply ofLink = user.post("/api/shares", Map.of("code", capped.code())).expect(201);
    Reply ofTag = user.post("/api/shares", Map.of("tag", "shown")).expect(201);

    assertThat(user.get("/api/stats?tag=shown").body()).contains("secret");
    assertThat(read(ofLink).expect(200).body())
        .contains("\"clicks\":1")
        .doesNotContain("secret", capped.code());
    assertThat(read(ofTag).expect(200).body())
        .contains("\"clicks\":2", open.code())
        .doesNotContain("secret", capped.code());
    assertThat(user.get("/api/shares").body())
        .contains(capped.code())
        .doesNotContain(ofTag.text("/token"));
    assertInvalid(user.post("/api/shares", Map.of()), "code");
    stranger.post("/api/shares", Map.of("code", open.code())).expect(404);

    user.delete("/api/shares/" + ofTag.text("/id")).expect(204);
    user.deleteLink(capped.code());
    assertProblem(read(ofTag), 404, "not-found");
    assertProblem(read(ofLink), 404, "not-found");
  }

  @Test
  void sharedPagesAreThrottled() {
    Client direct =
        anyone
            .at(URI.create("http://127.0.0.1:" + stack.port("link-service")))
            .withHeader("X-Real-IP", "192.0.2.77");
    admin()
        .put("/api/admin/throttles/shared-stats?suffix=192.0.2.77", Map.of("rps", 0))
        .expect(200);

    await().until(() -> direct.get("/api/shared/guess").status() == 429);
  }

  private Reply read(Reply share) {
    return anyone.get("/api/shared/" + share.text("/token"));
  }

  private static long sum(JsonNode stats, String list, String field) {
    return stats.get(list).valueStream().mapToLong(item -> item.get(field).asLong()).sum();
  }
}
