package io.tinyhop.bench;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import io.tinyhop.domains.Domains;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.runner.Stack;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.bson.Document;
import org.bson.types.ObjectId;

/** Fills an account with the product's own documents, straight through MongoDB. */
final class SeededLinks {
  static final String DOMAIN = "go.example";

  private static final int BATCH = 2000;
  private static final int LEFT_UNINDEXED = 2048;
  private static final String DIGITS =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private final ObjectId owner;
  private final int count;
  private final Instant now = Instant.now();

  SeededLinks(ObjectId owner, int count) {
    this.owner = owner;
    this.count = count;
  }

  /** The indexes are built again afterwards, which is quicker than keeping them up. */
  void insertInto(Stack stack, Report report) {
    try (var client = connect(stack)) {
      MongoDatabase database = databaseOf(client, stack);
      database
          .getCollection("domains_v3", Domains.Domain.class)
          .insertOne(Domains.Domain.named(DOMAIN));
      MongoCollection<Link> links = database.getCollection("links", Link.class);
      List<Document> indexes = links.listIndexes().into(new ArrayList<>());
      // The service's sweep of changes needs its own index meanwhile.
      indexes.removeIf(index -> index.getString("name").matches("_id_|unpublished.*"));
      indexes.forEach(index -> links.dropIndex(index.getString("name")));
      IntStream.range(0, Math.ceilDiv(count, BATCH))
          .parallel()
          .forEach(
              batch ->
                  links.insertMany(
                      IntStream.range(batch * BATCH, Math.min(count, (batch + 1) * BATCH))
                          .mapToObj(this::numbered)
                          .toList()));
      report.progress("Building the indexes");
      database.runCommand(new Document("createIndexes", "links").append("indexes", indexes));
    }
  }

  /** Waits until the service has indexed all but the few links that it leaves to be scanned. */
  void awaitSearchIndex(Stack stack, Report report) {
    try (var client = connect(stack)) {
      MongoDatabase database = databaseOf(client, stack);
      Instant start = Instant.now();
      while (indexedIn(database) < count - LEFT_UNINDEXED) {
        if (Instant.now().isAfter(start.plus(Duration.ofMinutes(10)))) {
          throw new IllegalStateException("The search index did not catch up");
        }
        LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
      }
      report.figure(
          "indexed for search", "in %d s", Duration.between(start, Instant.now()).toSeconds());
      client.getDatabase("admin").runCommand(new Document("fsync", 1));
      report.section("Bytes a link");
      for (String collection : List.of("links", "searchPages")) {
        Document sizes = database.runCommand(new Document("collStats", collection));
        for (String size : List.of("size", "storageSize", "totalIndexSize")) {
          report.figure(
              collection + " " + size, "%d", sizes.get(size, Number.class).longValue() / count);
        }
      }
    }
  }

  private static long indexedIn(MongoDatabase database) {
    return database
        .getCollection("searchSegments")
        .find()
        .projection(new Document("rows", 1))
        .into(new ArrayList<>())
        .stream()
        .mapToLong(segment -> segment.getInteger("rows"))
        .sum();
  }

  private static MongoClient connect(Stack stack) {
    return MongoClients.create(
        "mongodb://127.0.0.1:" + stack.port("mongodb") + "/?directConnection=true&w=1");
  }

  private static MongoDatabase databaseOf(MongoClient client, Stack stack) {
    return client.getDatabase(
        stack.serviceSettings().getOrDefault("TINYHOP_MONGODB_DATABASE", "tinyhop"));
  }

  /** Link 0 is the oldest. What is rare is old or spread out, so no search finds it early. */
  private Link numbered(int number) {
    var random = new SplittableRandom(~number);
    var code = new StringBuilder();
    random.ints(9, 0, DIGITS.length()).forEach(digit -> code.append(DIGITS.charAt(digit)));
    boolean old = number < count / 20;
    String title = number == 0 ? "Zeppelin timetable" : old ? "Archive invoice" + number : null;
    List<String> tags = old ? List.of("legacy") : number % 5000 == 0 ? List.of("press") : List.of();
    Instant expiresAt = now.plus(Duration.ofDays(number % 5000 == 1 ? -1 : 1000));
    Link link =
        Link.create(
            LinkKeys.of(number % 5000 == 2 ? DOMAIN : LinkKeys.DEFAULT_DOMAIN, code.toString()),
            owner,
            LinkTerms.of(Destinations.numbered(number), expiresAt),
            new LinkLabels(title, tags),
            false,
            now.minus(Duration.ofDays(2)).minusSeconds(count - number));
    return number % 5000 == 3 ? link.blockedByHand(now) : link;
  }
}
