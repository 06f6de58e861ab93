package io.tinyhop.link.parts.search.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.LinkSearch;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.links.Position;
import io.tinyhop.links.SearchWords;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Holds searches through tiny segments to what checking every link finds. */
@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
class IndexedSearchTest {
  private static final List<String> QUERIES =
      List.of("a", "b1", "b17", "a1 b2", "a0 a1", "c", "東", "zz");

  @Inject Links links;
  @Inject Segments segments;
  @Inject IndexPages pages;

  private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
  private final Random random = new Random(4);
  private final Map<String, Link> model = new HashMap<>();
  private final ObjectId owner = new ObjectId();

  /** The service makes them in the background, and a test can be ahead of it. */
  @BeforeEach
  void makeIndexes() {
    links.mongoCollection().createIndexes(links.indexes());
  }

  @Test
  void findsTheSameThroughCreatesEditsDeletesMergesAndRenewals() {
    SegmentWriter writer = new SegmentWriter(links, segments, 40, 400);
    for (int round = 0; round < 14; round++) {
      create(random.nextInt(1, 200));
      changeSome();
      while (round % 5 != 3 && writer.extend(owner, new ObjectId())) {
        assertThat(segments.chainOf(owner)).isNotEmpty();
      }
      QUERIES.forEach(
          typed -> assertThat(rest(search(typed))).as(typed).isEqualTo(expected(typed)));
    }
    QUERIES.forEach(
        typed ->
            assertThat(entriesOf(search(typed)))
                .as(typed)
                .containsExactlyInAnyOrderElementsOf(expected(typed)));
    List<Segment> chain = segments.chainOf(owner);
    assertThat(chain).filteredOn(Segment::full).hasSizeGreaterThan(1);

    chain.forEach(writer::renew);

    assertThat(segments.chainOf(owner)).hasSameSizeAs(chain);
    assertThat(segments.chainOf(owner).getFirst().rows()).isLessThan(chain.getFirst().rows());
    QUERIES.forEach(typed -> assertThat(rest(search(typed))).as(typed).isEqualTo(expected(typed)));
  }

  @Test
  void goesOnWhenItsSegmentIsReplacedHalfway() {
    SegmentWriter writer = new SegmentWriter(links, segments, 40, WordPage.MOST_ROWS);
    create(3000); // "common" then needs a bitmap.
    writer.extend(owner, new ObjectId());
    LinkSearch search = search("common");
    List<String> found = new ArrayList<>(search.next(5).stream().map(Link::key).toList());

    segments.chainOf(owner).forEach(writer::renew);

    found.addAll(rest(search));
    assertThat(found).hasSize(3000).isEqualTo(expected("common"));
  }

  @Test
  void removingAnAccountsSegmentsLeavesNoPage() {
    create(100);
    new SegmentWriter(links, segments, 40, 400).extend(owner, new ObjectId());
    List<String> keys = segments.chainOf(owner).getFirst().pageKeys();
    assertThat(keys).allMatch(key -> pages.findById(key) != null).hasSize(2);

    segments.removeAllOf(owner);

    assertThat(segments.chainOf(owner)).isEmpty();
    assertThat(keys).allMatch(key -> pages.findById(key) == null);
  }

  /** Creation times are out of order and often equal, as after an import. */
  private void create(int count) {
    List<Link> made =
        IntStream.range(model.size(), model.size() + count)
            .mapToObj(
                n ->
                    Link.create(
                        LinkKeys.of("0" + owner + n),
                        owner,
                        LinkTerms.of("https://example.org/", now.plusSeconds(600)),
                        newLabels(),
                        false,
                        now.minusMillis(random.nextInt(60))))
            .toList();
    links.addAll(made);
    made.forEach(link -> model.put(link.key(), link));
  }

  private void changeSome() {
    for (int i = 0; i < 10; i++) {
      Link link = model.get(LinkKeys.of("0" + owner + random.nextInt(model.size())));
      Link changed = i < 3 ? link.asDeleted(now) : link.edited(link.terms(), newLabels(), now);
      assertThat(links.change(link, changed)).isTrue();
      model.put(link.key(), changed);
    }
  }

  private LinkLabels newLabels() {
    return new LinkLabels(
        "common a%d b%d %s"
            .formatted(random.nextInt(3), random.nextInt(300), random.nextInt(50) == 0 ? "東" : ""),
        List.of());
  }

  private static List<String> entriesOf(IndexedSearch search) {
    List<String> found = new ArrayList<>();
    while (!search.isDone()) {
      search.nextEntries(97).forEach(entry -> found.add(entry.key()));
    }
    return found;
  }

  private IndexedSearch search(String typed) {
    LinkQuery query =
        new LinkQuery(owner, null, null, SearchWords.termsIn(typed), LinkQuery.State.ANY, now);
    return new IndexedSearch(
        links, segments, pages, query, Position.START, segments.chainOf(owner));
  }

  private static List<String> rest(LinkSearch search) {
    List<String> found = new ArrayList<>();
    while (!search.isDone()) {
      search.next(97).forEach(link -> found.add(link.key()));
    }
    return found;
  }

  private List<String> expected(String typed) {
    return model.values().stream()
        .filter(link -> !link.deleted())
        .filter(
            link ->
                Pattern.compile(" ")
                    .splitAsStream(typed)
                    .allMatch(word -> (" " + link.labels().title()).contains(" " + word)))
        .sorted(Comparator.comparing(Position::of, Position.ORDER))
        .map(Link::key)
        .toList();
  }
}
