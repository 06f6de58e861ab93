package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.stacks.CacheServer;
import io.tinyhop.stacks.Topology;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
    named = Topology.PROPERTY,
    matches = "sharded",
    disabledReason = "Runs under ./tinyhop test --cluster")
class ShardingTest extends Journey {
  private final Map<String, MongoClient> shards = new HashMap<>();
  private MongoClient router;

  @BeforeAll
  void connect() {
    router = MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"));
    for (Document shard : router.getDatabase("config").getCollection("shards").find()) {
      String name = shard.getString("_id");
      String host = shard.getString("host").substring(name.length() + 1);
      shards.put(name, MongoClients.create("mongodb://" + host + "/?directConnection=true"));
    }
    assertThat(shards).hasSize(2);
  }

  @AfterAll
  void disconnect() {
    shards.values().forEach(MongoClient::close);
    router.close();
  }

  @Test
  void linksCountersAndCacheEntriesSpreadOverEveryServer() {
    List<Link> links = Parallel.map(100, 8, _ -> owner.create(newUrl()));
    // At once, so that one call to Redis holds keys of several slots.
    Parallel.map(100, 25, i -> anyone.visit(links.get(i).code()).expect(302));

    links.forEach(link -> assertThat(counted(owner, link, 1).allClicks()).isEqualTo(1));
    for (MongoClient shard : shards.values()) {
      assertThat(database(shard).getCollection("links").countDocuments()).isGreaterThan(20);
      assertThat(database(shard).getCollection("counters").countDocuments()).isGreaterThan(20);
    }
    List<String> cached =
        CacheServer.masters(stack).stream().map(master -> master.run("KEYS", "*")).toList();
    assertThat(cached).hasSize(3).noneMatch(String::isEmpty);
    assertThat(String.join("\n", cached)).contains(links.stream().map(Link::code).toList());
  }

  /** MongoDB cannot explain an insert, so the shards' profilers say where it went. */
  @Test
  void aCreateAndARedirectEachTouchOneShard() {
    Set<String> used = new HashSet<>();
    for (int round = 0; round < 40 && used.size() < shards.size(); round++) {
      shards.values().forEach(ShardingTest::restartProfiler);
      Link link = owner.create(newUrl());
      anyone.visit(link.code()).expect(302);

      Map<String, Document> inserts = profiled("insert", "");
      Map<String, Document> reads = profiled("query", link.code());
      assertThat(inserts).hasSize(1);
      assertThat(reads).containsOnlyKeys(inserts.keySet());

      String shard = inserts.keySet().iterator().next();
      Document filter = reads.get(shard).getEmbedded(List.of("command", "filter"), Document.class);
      assertThat(explainedShards(new Document("find", "links").append("filter", filter)))
          .containsExactly(shard);
      Document upsert =
          new Document("q", new Document("_id", "_/" + link.code()))
              .append("u", new Document())
              .append("upsert", true);
      assertThat(
              explainedShards(new Document("update", "links").append("updates", List.of(upsert))))
          .containsExactly(shard);
      used.add(shard);
    }
    shards.values().forEach(shard -> database(shard).runCommand(new Document("profile", 0)));
    assertThat(used).isEqualTo(shards.keySet());
  }

  @Test
  void aQueryWithoutTheKeyAsksEveryShard() {
    assertThat(
            explainedShards(
                new Document("find", "links").append("filter", new Document("deleted", false))))
        .containsExactlyInAnyOrderElementsOf(shards.keySet());
  }

  private List<String> explainedShards(Document command) {
    return database(router)
        .runCommand(new Document("explain", command).append("verbosity", "queryPlanner"))
        .getEmbedded(List.of("queryPlanner", "winningPlan"), Document.class)
        .getList("shards", Document.class)
        .stream()
        .map(shard -> shard.getString("shardName"))
        .toList();
  }

  /** By shard, an operation on the links that matches. */
  private Map<String, Document> profiled(String kind, String mentioning) {
    Map<String, Document> operations = new HashMap<>();
    shards.forEach(
        (name, shard) -> {
          for (Document operation :
              database(shard)
                  .getCollection("system.profile")
                  .find(new Document("ns", "tinyhop.links").append("op", kind))) {
            if (operation.toJson().contains(mentioning)) {
              operations.put(name, operation);
            }
          }
        });
    return operations;
  }

  private static void restartProfiler(MongoClient shard) {
    database(shard).runCommand(new Document("profile", 0));
    database(shard).getCollection("system.profile").drop();
    database(shard).runCommand(new Document("profile", 2));
  }

  private static MongoDatabase database(MongoClient client) {
    return client.getDatabase("tinyhop");
  }
}
