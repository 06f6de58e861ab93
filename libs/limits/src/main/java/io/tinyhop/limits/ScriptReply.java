package io.tinyhop.limits;

import static java.util.Objects.requireNonNull;

import io.tinyhop.stores.RedisCalls;
import io.tinyhop.stores.RedisScript;
import io.vertx.redis.client.Response;
import java.util.List;

/** The array with which a script answers. */
record ScriptReply(Response values) {
  static ScriptReply of(RedisCalls redis, RedisScript.Call call) {
    return new ScriptReply(requireNonNull(redis.run(List.of(call)).getFirst()));
  }

  long whole(int index) {
    return requireNonNull(values.get(index).toLong());
  }

  /** Sent as text, since Redis drops the fraction of a number. */
  double decimal(int index) {
    return Double.parseDouble(values.get(index).toString());
  }
}
