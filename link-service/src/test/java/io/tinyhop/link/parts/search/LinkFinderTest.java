package io.tinyhop.link.parts.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.links.Bounds;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.links.Position;
import io.tinyhop.statistics.UsedClicks;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

/**
 * Enough links that searches leave the newest ones and turn to the links that are not indexed yet.
 */
@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
class LinkFinderTest {
  @Inject LinkFinder finder;
  @Inject Links links;
  @Inject UsedClicks usedClicks;

  @Test
  void pagesHoldExactlyWhatReadingEveryLinkWouldFind() {
    ObjectId owner = new ObjectId();
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    Random random = new Random(4);
    List<Link> all = new ArrayList<>();
    for (int n = 0; n < 5000; n++) {
      String title =
          (n < 1200 ? "old olden" + n : "new")
              + " w"
              + random.nextInt(300)
              + (n % 700 == 0 ? " ol" : "");
      all.add(
          Link.create(
              LinkKeys.of(owner + "x" + n),
              owner,
              LinkTerms.of("https://example.com/", now.plusSeconds(600)),
              new LinkLabels(title, List.of()),
              false,
              now.minusMillis(1000 - n / 7))); // Pages end among links of one millisecond.
    }
    for (int from = 0; from < all.size(); from += 250) {
      links.addAll(all.subList(from, from + 250));
    }

    for (String typed :
        List.of(
            "ol", "old", "olden", "olden11", "w1", "w17", "w2 old", "new old", "ol new", "zz")) {
      assertThat(everyPage(owner, Optional.of(typed), Optional.empty(), 97))
          .as(typed)
          .isEqualTo(
              all.reversed().stream()
                  .filter(
                      link ->
                          Pattern.compile(" ")
                              .splitAsStream(typed)
                              .allMatch(word -> (" " + link.labels().title()).contains(" " + word)))
                  .map(Link::key)
                  .toList());
    }
  }

  /**
   * The newest are nearly all used up, for longer than a window, so that neither side fills a page
   * from them alone. Older ones are on either side, and some have no limit.
   */
  @Test
  void eachSideOfTheLimitsHoldsExactlyItsLinks() {
    ObjectId owner = new ObjectId();
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    Random random = new Random(5);
    List<Link> all = new ArrayList<>();
    Map<ObjectId, Long> used = new HashMap<>();
    for (int n = 0; n < 48_000; n++) {
      boolean isLimited = n > 9000 || (n > 1500 && random.nextInt(50) > 0);
      LinkTerms terms = LinkTerms.of("https://example.com/", now.plusSeconds(600));
      all.add(
          Link.create(
              LinkKeys.of(owner + "y" + n),
              owner,
              isLimited ? terms.withMaxClicks(3L) : terms,
              new LinkLabels("", List.of()),
              false,
              now.minusMillis(10_000 - n / 7)));
      if (isLimited && (n > 13_000 || random.nextInt(20) == 0)) {
        used.put(all.getLast().id(), n > 13_000 && n % 4001 > 0 ? 3L : random.nextInt(5));
      }
    }
    all.stream().gather(Gatherers.windowFixed(500)).forEach(links::addAll);
    usedClicks.startAt(used);

    for (String status : List.of("active", "used-up")) {
      assertThat(everyPage(owner, Optional.empty(), Optional.of(status), 397))
          .as(status)
          .isEqualTo(
              all.reversed().stream()
                  .filter(
                      link ->
                          link.terms().isUsedUpAfter(used.getOrDefault(link.id(), 0L))
                              == status.equals("used-up"))
                  .map(Link::key)
                  .toList());
    }
  }

  private List<String> everyPage(
      ObjectId owner, Optional<String> text, Optional<String> status, int pageSize) {
    var filter = new SearchFilter(text, List.of(), Optional.empty(), status, Bounds.NONE);
    List<String> found = new ArrayList<>();
    Optional<Position> next = Optional.empty();
    do {
      LinkFinder.Found page =
          finder.find(new SearchRequest(filter, pageSize, next), Scope.of(owner));
      page.links().forEach(link -> found.add(link.key()));
      next = page.next();
    } while (next.isPresent());
    return found;
  }
}
