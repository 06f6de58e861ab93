package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CountingTest extends Journey {
  @Test
  void aNewcomersCurlShowsWithinAFewSeconds() {
    awaitEarlierClicks();
    Link link = owner.create(newUrl());

    anyone.withUserAgent("curl/8.14.1").visit(link.code()).expect(302);

    await().atMost(Duration.ofSeconds(5)).until(() -> owner.link(link.code()).clicks() == 1);
  }

  @Test
  void previewsAreBotsAndAHeadIsNothing() {
    Link link = owner.create(newUrl());
    inBrowser(anyone).head("/" + link.code()).expect(302);
    for (String agent :
        List.of(
            "WhatsApp/2.23.20.0 A",
            "http.rb/5.1.1 (Mastodon/4.2.10; +https://social.example/)",
            CHROME)) {
      anyone.withUserAgent(agent).visit(link.code()).expect(302);
    }
    assertCounts(link, 1, 2);
  }

  @Test
  void aPrefetchIsNoPersonsClick() {
    Link link = owner.create(newUrl());
    Client browser = inBrowser(anyone);
    browser.withHeader("Sec-Purpose", "prefetch").visit(link.code()).expect(302);
    browser.withHeader("Sec-Purpose", "prefetch;prerender").visit(link.code()).expect(302);
    browser.withHeader("Purpose", "prefetch").visit(link.code()).expect(302);
    assertCounts(link, 0, 3);
  }

  @Test
  void aRefusedVisitIsNothing() {
    Link link = owner.create(Map.of("url", newUrl(), "private", true));
    inBrowser(anyone).visit(link.code()).expect(401);
    inBrowser(stranger).visit(link.code()).expect(403);
    stranger.get("/api/tinyurl/" + link.code()).expect(403);
    inBrowser(owner).visit(link.code()).expect(302);
    assertCounts(link, 1, 0);
  }

  @Test
  void aCachingClientThatVisitsTwiceMakesTwoClicks() {
    Link link = owner.create(newUrl());
    Reply first = inBrowser(anyone).visit(link.code()).expect(302);
    inBrowser(anyone)
        .withHeader("If-Modified-Since", first.header("Date"))
        .visit(link.code())
        .expect(302);
    assertCounts(link, 2, 0);
  }

  @Test
  void concurrentClicksOnBothInstancesAreEachCountedOnce() {
    Link busy = owner.create(newUrl());
    Link sameUrl = stranger.create(busy.url());
    Client crawler = anyone.withUserAgent("Mozilla/5.0 (compatible; Googlebot/2.1)");
    Parallel.map(
        1000,
        32,
        i ->
            (i % 5 == 0 ? crawler : inBrowser(anyone))
                .at(replicas().get(i % 2))
                .visit(busy.code())
                .expect(302));

    assertCounts(busy, 800, 200);
    assertThat(stranger.link(sameUrl.code()).allClicks()).isZero();
  }

  private void assertCounts(Link link, long clicks, long botClicks) {
    counted(owner, link, clicks + botClicks);
    awaitEarlierClicks();
    assertThat(owner.link(link.code()))
        .extracting(Link::clicks, Link::botClicks)
        .containsExactly(clicks, botClicks);
  }

  /** Each instance ships its clicks in order, so once a new one is counted the earlier ones are. */
  private void awaitEarlierClicks() {
    Link marker = owner.create(newUrl());
    replicas().forEach(replica -> anyone.at(replica).visit(marker.code()).expect(302));
    counted(owner, marker, replicas().size());
  }
}
