package io.tinyhop.limits;

import io.tinyhop.stores.RedisCalls;
import io.tinyhop.testing.TestServers;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import java.time.Duration;
import java.util.List;

/** Clients of the one real Redis, each with connections of its own, as an instance has. */
final class TestRedis {
  private static final Vertx VERTX = Vertx.vertx();
  static final RedisCalls CALLS = newInstance();

  private TestRedis() {}

  static Redis client(int connections, int waiters) {
    return Redis.createClient(
        VERTX,
        new RedisOptions()
            .setConnectionString(TestServers.redisUrl())
            .setMaxPoolSize(connections)
            .setMaxPoolWaiting(waiters));
  }

  static RedisCalls newInstance() {
    return over(client(8, 256), Duration.ofSeconds(10));
  }

  static RedisCalls over(Redis client, Duration deadline) {
    return new RedisCalls(client, RedisClientType.STANDALONE, deadline);
  }

  static String send(Command command, String... arguments) {
    Request request = Request.cmd(command);
    List.of(arguments).forEach(request::arg);
    return String.valueOf(CALLS.send(request));
  }
}
