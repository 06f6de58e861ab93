package io.tinyhop.stacks;

import static org.awaitility.Awaitility.await;

import io.tinyhop.servers.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** Starts the cache as several servers, with a password. Each method returns the services' URLs. */
final class RedisClusters {
  private static final String PASSWORD = UUID.randomUUID().toString();

  private RedisClusters() {}

  /** A master, its replica and three sentinels. */
  static String sentinels(Nodes nodes) throws IOException {
    int master = startServer(nodes, "--repl-diskless-sync-delay", "0");
    startServer(nodes, "--replicaof", Nodes.HOST, Integer.toString(master));
    var sentinels = new ArrayList<Integer>();
    for (int i = 0; i < 3; i++) {
      Path config =
          Files.writeString(
              Nodes.FOLDER.resolve("sentinel-" + i + ".conf"),
              """
          bind %1$s
          requirepass %3$s
          sentinel monitor tinyhop %1$s %2$d 2
          sentinel auth-pass tinyhop %3$s
          sentinel down-after-milliseconds tinyhop 3000
          sentinel failover-timeout tinyhop 10000
          """
                  .formatted(Nodes.HOST, master, PASSWORD));
      sentinels.add(nodes.start("redis-sentinel", List.of(config.toString())));
    }
    return urls(sentinels);
  }

  static String threeMasters(Nodes nodes) {
    var masters = new ArrayList<Integer>();
    for (int i = 0; i < 3; i++) {
      masters.add(
          startServer(
              nodes, "--cluster-enabled", "yes", "--cluster-port", Integer.toString(Ports.free())));
    }
    var create = new ArrayList<>(List.of("--cluster-yes", "--cluster", "create"));
    masters.forEach(port -> create.add(Nodes.address(port)));
    server(masters.getFirst()).run(create.toArray(String[]::new));
    await()
        .until(
            () ->
                masters.stream()
                    .allMatch(
                        port -> server(port).run("CLUSTER", "INFO").contains("cluster_state:ok")));
    return urls(masters);
  }

  private static int startServer(Nodes nodes, String... role) {
    var options = new ArrayList<>(List.of(role));
    options.addAll(
        List.of(
            "--bind",
            Nodes.HOST,
            "--save",
            "",
            "--requirepass",
            PASSWORD,
            "--masterauth",
            PASSWORD));
    return nodes.start("redis-server", options);
  }

  private static CacheServer server(int port) {
    return new CacheServer(port, PASSWORD);
  }

  private static String urls(List<Integer> ports) {
    return ports.stream()
        .map(port -> "redis://:" + PASSWORD + "@" + Nodes.address(port))
        .collect(Collectors.joining(","));
  }
}
