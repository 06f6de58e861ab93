package io.tinyhop.link.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Role;
import io.tinyhop.link.parts.search.LinkFinder;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.link.parts.search.SearchRequest;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.links.Position;
import io.tinyhop.testing.StoreSettings;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Links as imports leave them in MongoDB. */
@QuarkusTest
@QuarkusTestResource(StoreSettings.class)
class StoredLinksTest {
  @Inject Links links;

  @Inject LinkReader reader;
  @Inject MongoClient mongo;

  private final ObjectId owner = new ObjectId();
  private final Actor actor =
      Actor.of(new Caller(owner, "ada", Role.USER, Caller.Credential.TOKEN, Instant.MAX));
  private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);

  private Link linkMadeAt(Instant time) {
    return Link.create(
        LinkKeys.of(UUID.randomUUID().toString()),
        owner,
        LinkTerms.of("https://example.com/", now.plusSeconds(600)),
        LinkLabels.NONE,
        false,
        time);
  }

  /** The service makes them in the background, and a test can be ahead of it. */
  @BeforeEach
  void makeIndexes() {
    links.mongoCollection().createIndexes(links.indexes());
  }

  @Test
  void pagingThroughOneMillisecondReadsEachLinkAFewTimesAtMost() {
    List<Link> all = Stream.generate(() -> linkMadeAt(now)).limit(20_000).toList();
    all.stream().gather(Gatherers.windowFixed(500)).forEach(links::addAll);
    List<String> newestFirst =
        all.stream()
            .sorted(Comparator.comparing(Position::of, Position.ORDER))
            .map(Link::key)
            .toList();

    long before = indexKeysRead();
    List<String> listed = new ArrayList<>();
    Optional<Position> next = Optional.empty();
    do {
      LinkFinder.Found page = reader.search(actor, new SearchRequest(SearchFilter.NONE, 400, next));
      page.links().forEach(link -> listed.add(link.key()));
      next = page.next();
    } while (next.isPresent());
    List<String> exported = reader.allOf(actor, 400).flatMap(List::stream).map(Link::key).toList();

    assertThat(listed).isEqualTo(newestFirst);
    assertThat(exported).isEqualTo(newestFirst);
    // From the start of the millisecond each time, it would be 50 for each link.
    assertThat(indexKeysRead() - before).isBetween(2L * all.size(), 12L * all.size());
  }

  private long indexKeysRead() {
    return mongo
        .getDatabase("admin")
        .runCommand(new Document("serverStatus", 1))
        .getEmbedded(List.of("metrics", "queryExecutor", "scanned"), Number.class)
        .longValue();
  }
}
