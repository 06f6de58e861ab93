package io.tinyhop.limits;

import java.util.List;
import io.tinyhop.stores.RedisCalls;
import io.tinyhop.stores.RedisScript;
import static java.util.Objects.requireNonNull;
import io.vertx.redis.client.Response;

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
