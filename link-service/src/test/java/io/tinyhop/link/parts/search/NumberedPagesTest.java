package io.tinyhop.link.parts.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkOrder;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.links.TagSums;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.Counters;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds what MongoDB sorts, skips and adds up to doing the same with every link in hand. */
@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class NumberedPagesTest {
  @Inject SortedFinder finder;
  @Inject Links links;
  @Inject Counters counters;

  private final ObjectId owner = new ObjectId();
  private final List<Link> all = new ArrayList<>();
  private final Map<ObjectId, ClickCount> counts = new HashMap<>();

  /** More than a ranking by clicks holds. Some are heavy, so that a page takes several reads. */
  @BeforeAll
  void makeLinks() {
    links.mongoCollection().withTimeout(1, TimeUnit.MINUTES).createIndexes(links.indexes());
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    Random random = new Random(6);
    for (int n = 0; n < 20_500; n++) {
      String url =
          "https://example.com/"
              + random.nextInt(500)
              + "x".repeat(n % 40 == 0 || n < 300 ? 16_000 : 0);
      var labels =
          new LinkLabels(
              "t" + random.nextInt(500),
              n % 3 == 0
                  ? List.of()
                  : List.of("Ä" + random.nextInt(40), "b.c" + random.nextInt(40)));
      all.add(
          Link.create(
              LinkKeys.of(owner + "z" + n),
              owner,
              LinkTerms.of(url, now.plusSeconds(600)),
              labels,
              false,
              now.minusMillis(9000 - n / 7)));
      if (n % 5 > 0) {
        counts.put(all.getLast().id(), new ClickCount(random.nextInt(30), random.nextInt(3)));
      }
    }
    all.stream().gather(Gatherers.windowFixed(250)).forEach(links::addAll);
    counts.entrySet().stream()
        .gather(Gatherers.windowFixed(2000))
        .forEach(
            some ->
                counters.startAt(
                    some.stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))));
  }

  @ParameterizedTest
  @EnumSource(LinkOrder.By.class)
  void nearAndFarPagesAreThoseOfTheWholeOrder(LinkOrder.By by) {
    Comparator<Link> rising =
        switch (by) {
          case CREATED -> Comparator.comparing(Link::createdAt);
          case CLICKS -> Comparator.comparingLong(link -> countOf(link).clicks());
          case URL -> Comparator.comparing(link -> link.terms().url());
          case TITLE -> Comparator.comparing(link -> String.valueOf(link.labels().title()));
          case CODE -> Comparator.comparing(Link::code);
        };
    List<String> keys = all.stream().sorted(rising.thenComparing(Link::id)).map(Link::key).toList();
    for (boolean descending : List.of(false, true)) {
      for (int skip : List.of(0, 19_700, 20_300, 20_500)) {
        SortedFinder.Numbered page =
            finder.findNumbered(SearchFilter.NONE, owner, new LinkOrder(by, descending), skip, 300);

        assertThat(page.total()).isEqualTo(keys.size());
        assertThat(page.groups().flatMap(List::stream).map(Link::key).toList())
            .as("past %s, descending: %s", skip, descending)
            .isEqualTo(
                (descending ? keys.reversed() : keys).stream().skip(skip).limit(300).toList());
      }
    }
  }

  @Test
  void tagsAddUpTheirLinksAndClicks() {
    // In the order of the alphabet, where Ä goes with a.
    Map<String, TagSums.Sum> sums =
        new TreeMap<>(Comparator.comparing(tag -> tag.replace('Ä', 'a')));
    all.forEach(
        link ->
            link.labels()
                .tags()
                .forEach(
                    tag ->
                        sums.merge(
                            tag,
                            new TagSums.Sum(
                                tag, 1, countOf(link).clicks(), countOf(link).botClicks()),
                            (some, more) ->
                                new TagSums.Sum(
                                    tag,
                                    some.links() + more.links(),
                                    some.clicks() + more.clicks(),
                                    some.botClicks() + more.botClicks()))));

    for (String text : List.of("", "ä1", ".C", "\\E.*", "\0")) {
      List<TagSums.Sum> expected =
          sums.values().stream()
              .filter(
                  sum ->
                      sum.name().toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT)))
              .toList();

      assertThat(links.lists().tags().numbered(owner, text, Optional.of(counters::joinBy), 5, 20))
          .as(text)
          .isEqualTo(new TagSums(expected.size(), expected.stream().skip(5).limit(20).toList()));
    }
  }

  private ClickCount countOf(Link link) {
    return counts.getOrDefault(link.id(), ClickCount.NONE);
  }
}
