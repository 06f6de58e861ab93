package io.tinyhop.stacks;

import java.io.IOException;
import java.util.Locale;
import java.util.Map;

/** The shape of the stores under the shared stack, chosen by a system property. */
public enum Topology {
  /** What {@code ./tinyhop up} starts. */
  SINGLE,
  /** Three MongoDB members, and Redis behind Sentinel. */
  REPLICATED,
  /** Two MongoDB shards, and Redis Cluster. */
  SHARDED;

  public static final String PROPERTY = "tinyhop.topology";

  static Topology chosen() {
    return valueOf(System.getProperty(PROPERTY, "single").toUpperCase(Locale.ROOT));
  }

  /** Starts the stores, and returns the settings that lead to them. */
  Map<String, String> start(Nodes nodes) throws IOException {
    return switch (this) {
      case SINGLE -> Map.of();
      case REPLICATED ->
          settings(MongoClusters.replicaSet(nodes), "sentinel", RedisClusters.sentinels(nodes));
      case SHARDED ->
          settings(MongoClusters.twoShards(nodes), "cluster", RedisClusters.threeMasters(nodes));
    };
  }

  private static Map<String, String> settings(String mongoUrl, String cacheMode, String cacheUrls) {
    return Map.of(
        "TINYHOP_MONGODB_URL",
        mongoUrl,
        "TINYHOP_REDIS_CACHE_MODE",
        cacheMode,
        "TINYHOP_REDIS_CACHE_URL",
        cacheUrls,
        // The limits share the cache's servers, so that their scripts meet Sentinel and Cluster
        // too.
        "TINYHOP_REDIS_LIMITS_MODE",
        cacheMode,
        "TINYHOP_REDIS_LIMITS_URL",
        cacheUrls,
        "TINYHOP_REDIS_LIMITS_MASTER",
        "tinyhop");
  }
}
