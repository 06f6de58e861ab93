package io.tinyhop.limits;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.service.problems.Problem;
import io.tinyhop.stores.RedisCalls;
import io.tinyhop.stores.RedisScript;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A token bucket for each suffix, such as an account or an address. Every method blocks, and throws
 * {@link RedisUnavailableException} when Redis gives no answer.
 */
public final class Throttle {
  public static final Duration KNOB_LIFETIME = Duration.ofDays(7);
  private static final RedisScript SCRIPT = RedisScript.beside(Throttle.class, "throttle.lua");

  /**
   * How fast a bucket fills and how much it holds.
   *
   * @param rps tokens a second: 0 is closed, and -1 unlimited
   * @param burst how many windows' tokens the bucket holds
   * @param window seconds between refills
   */
  public record Knobs(double rps, double burst, int window) {
    public Knobs {
      if (!(rps == -1 || (rps >= 0 && rps <= 1e6))) {
        throw Problem.invalid("rps", "must be from 0 (closed) to 1,000,000, or -1 (unlimited)");
      }
      if (!(burst > 0 && burst <= 1000)) {
        throw Problem.invalid("burst", "must be above 0 and at most 1,000");
      }
      if (window < 1 || window > 86_400) {
        throw Problem.invalid("window", "must be from 1 to 86,400 seconds");
      }
    }

    public Knobs(double rps) {
      this(rps, 1, 5);
    }

    public long capacity() {
      return (long) Math.ceil(rps * burst * window);
    }

    /** The tokens that one window adds. */
    public long refill() {
      return (long) Math.ceil(rps * window);
    }
  }

  /** The answer to a call, and the knobs that were in force for it. */
  public record Decision(boolean allowed, long tokens, Duration untilRefill, Knobs knobs) {
    /** How long until the bucket holds {@code wanted}, or until its next refill if it never can. */
    public Duration untilItHolds(int wanted) {
      if (wanted <= tokens || wanted > knobs.capacity()) {
        return untilRefill;
      }
      long furtherWindows = (long) ((wanted - tokens - 1) / (knobs.rps() * knobs.window()));
      return untilRefill.plusSeconds(furtherWindows * knobs.window());
    }
  }

  private final RedisCalls redis;
  private final KnobStore store;
  private final Knobs defaults;
  private final Duration knobLifetime;
  private final RedisScript script;

  public Throttle(RedisCalls redis, String name, Knobs defaults) {
    this(redis, name, defaults, KNOB_LIFETIME);
  }

  /** Each use gives stored knobs {@code knobLifetime} anew. Zero leaves their lifetime alone. */
  public Throttle(RedisCalls redis, String name, Knobs defaults, Duration knobLifetime) {
    this(redis, name, defaults, knobLifetime, SCRIPT);
  }

  Throttle(
      RedisCalls redis, String name, Knobs defaults, Duration knobLifetime, RedisScript script) {
    this.redis = redis;
    this.store = new KnobStore(redis, "throttle:" + name, List.of("rps", "burst", "window"));
    this.defaults = defaults;
    this.knobLifetime = knobLifetime;
    this.script = script;
  }

  /** Takes all the tokens, or none. */
  public Decision take(String suffix, int tokens) {
    if (tokens < 0) {
      throw new IllegalArgumentException("Cannot take " + tokens + " tokens");
    }
    return run(suffix, tokens, "take");
  }

  /** The suffix's tokens and knobs. Its bucket is not touched. */
  public Decision peek(String suffix) {
    return run(suffix, 0, "peek");
  }

  /** Sets the knobs that are not null, for a suffix or for {@link KnobStore#ALL}. */
  public void set(
      String suffix, @Nullable Double rps, @Nullable Double burst, @Nullable Integer window) {
    Knobs _ =
        new Knobs(
            requireNonNullElse(rps, 1.0),
            requireNonNullElse(burst, 1.0),
            requireNonNullElse(window, 1));
    store.set(suffix, rps, burst, window);
    peek(suffix); // Starts the knobs' lifetime.
  }

  /** The knobs of up to so many suffixes that have their own. */
  public Map<String, Map<String, BigDecimal>> overrides(int most) {
    return store.overrides(most);
  }

  public List<String> knobsSetOn(String suffix) {
    return store.setOn(suffix);
  }

  /** Removes the suffix's knobs. Its tokens stay. */
  public void reset(String suffix) {
    store.reset(suffix);
  }

  /** Removes the suffix's knobs and its bucket, which so starts full. */
  public void delete(String suffix) {
    store.delete(suffix);
  }

  private Decision run(String suffix, int tokens, String mode) {
    var call =
        script.with(
            store.keys(suffix),
            tokens,
            mode,
            knobLifetime.toSeconds(),
            defaults.rps(),
            defaults.burst(),
            defaults.window());
    ScriptReply reply = ScriptReply.of(redis, call);
    return new Decision(
        reply.whole(0) == 1,
        reply.whole(1),
        Duration.of(reply.whole(2), ChronoUnit.MICROS),
        new Knobs(reply.decimal(3), reply.decimal(4), (int) reply.decimal(5)));
  }
}
