package io.tinyhop.stacks;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import io.tinyhop.client.Parallel;
import io.tinyhop.servers.ReplicaSet;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;

/** Starts MongoDB as several servers. Each method returns the URL for the services. */
final class MongoClusters {
  private MongoClusters() {}

  static String replicaSet(Nodes nodes) {
    return "mongodb://" + startSet(nodes, ReplicaSet.NAME, 3) + "/?replicaSet=" + ReplicaSet.NAME;
  }

  static String twoShards(Nodes nodes) throws IOException {
    String config = "config/" + startSet(nodes, "config", 1, "--configsvr");
    List<String> shards =
        Stream.of("first", "second")
            .map(name -> name + "/" + startSet(nodes, name, 1, "--shardsvr"))
            .toList();
    int router =
        nodes.start(
            "mongos",
            List.of(
                "--configdb=" + config, "--bind_ip=" + Nodes.HOST, "--nounixsocket", "--quiet"));
    String url = "mongodb://" + Nodes.address(router);
    Document keys =
        Document.parse(Files.readString(Checkout.root().resolve("deploy/mongodb/shard-keys.json")));
    try (MongoClient client = MongoClients.create(url)) {
      MongoDatabase admin = client.getDatabase("admin");
      shards.forEach(shard -> admin.runCommand(new Document("addShard", shard)));
      keys.forEach(
          (collection, key) ->
              admin.runCommand(
                  new Document("shardCollection", "tinyhop." + collection).append("key", key)));
    }
    return url;
  }

  /** Returns the members' addresses, separated by commas. */
  private static String startSet(Nodes nodes, String name, int size, String... role) {
    var options = new ArrayList<>(List.of(role));
    options.addAll(
        List.of(
            "--replSet=" + name,
            "--dbpath=.",
            "--bind_ip=" + Nodes.HOST,
            "--nounixsocket",
            "--oplogSize=256",
            "--wiredTigerCacheSizeGB=0.25",
            "--quiet"));
    List<String> hosts =
        Parallel.map(size, size, _ -> Nodes.address(nodes.start("mongod", options)));
    List<Document> members =
        IntStream.range(0, size)
            .mapToObj(i -> new Document("_id", i).append("host", hosts.get(i)))
            .toList();
    try (MongoClient first =
        MongoClients.create("mongodb://" + hosts.getFirst() + "/?directConnection=true")) {
      first
          .getDatabase("admin")
          .runCommand(
              new Document(
                  "replSetInitiate", new Document("_id", name).append("members", members)));
    }
    return String.join(",", hosts);
  }
}
