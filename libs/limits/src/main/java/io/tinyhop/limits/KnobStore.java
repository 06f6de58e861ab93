package io.tinyhop.limits;

import static java.util.Objects.requireNonNull;

import io.tinyhop.service.problems.Problem;
import io.tinyhop.stores.RedisCalls;
import io.tinyhop.stores.RedisScript;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The keys of one throttle or budget, and the knobs that operators have set on it. */
public final class KnobStore {
  /** The suffix whose knobs apply to every suffix that has none of its own. */
  public static final String ALL = "";

  /** A script, so that a cluster runs it on the node that has these keys. */
  private static final RedisScript SCAN =
      new RedisScript(
          "return redis.call('SCAN', ARGV[1], 'MATCH', KEYS[1] .. '?*', 'COUNT', 2000)");

  private final RedisCalls redis;
  private final String prefix;
  private final List<String> names;

  KnobStore(RedisCalls redis, String owner, List<String> names) {
    this.redis = redis;
    // One hash tag, since a script reads a suffix's keys together with the knobs for all.
    this.prefix = "tinyhop:{" + owner + "}:";
    this.names = names;
  }

  /** The suffix's state, its knobs, and the knobs for all. */
  List<String> keys(String suffix) {
    return List.of(prefix + "state:" + suffix, knobsKey(suffix), knobsKey(ALL));
  }

  /** The names of the knobs that are set on exactly this suffix. */
  List<String> setOn(String suffix) {
    return List.copyOf(valuesOn(suffix).keySet());
  }

  /**
   * The knobs of up to so many suffixes that have their own. Reading them does not lengthen their
   * life.
   */
  Map<String, Map<String, BigDecimal>> overrides(int most) {
    Map<String, Map<String, BigDecimal>> found = new TreeMap<>();
    String cursor = "0";
    do {
      Response step =
          requireNonNull(redis.run(List.of(SCAN.with(List.of(knobsKey(ALL)), cursor))).getFirst());
      cursor = step.get(0).toString();
      for (Response key : step.get(1)) {
        String suffix = key.toString().substring(knobsKey(ALL).length());
        if (found.size() < most) {
          found.put(suffix, valuesOn(suffix));
        }
      }
    } while (!cursor.equals("0") && found.size() < most);
    return found;
  }

  private Map<String, BigDecimal> valuesOn(String suffix) {
    Request request = Request.cmd(Command.HMGET).arg(knobsKey(suffix));
    names.forEach(request::arg);
    Response values = requireNonNull(redis.send(request));
    Map<String, BigDecimal> set = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      if (values.get(i) != null) {
        set.put(names.get(i), new BigDecimal(values.get(i).toString()));
      }
    }
    return set;
  }

  /** Takes a value for each name, in order. A null leaves that knob as it is. */
  void set(String suffix, @Nullable Number... values) {
    if (Arrays.stream(values).allMatch(Objects::isNull)) {
      throw Problem.invalid("body", "must hold at least one of " + String.join(", ", names));
    }
    Request request = Request.cmd(Command.HSET).arg(knobsKey(suffix));
    for (int i = 0; i < values.length; i++) {
      Number value = values[i];
      if (value != null) {
        request.arg(names.get(i)).arg(value.toString());
      }
    }
    redis.send(request);
  }

  void reset(String suffix) {
    redis.send(Request.cmd(Command.DEL).arg(knobsKey(suffix)));
  }

  void delete(String suffix) {
    redis.send(Request.cmd(Command.DEL).arg(knobsKey(suffix)).arg(keys(suffix).getFirst()));
  }

  private String knobsKey(String suffix) {
    return prefix + "knobs:" + suffix;
  }
}
