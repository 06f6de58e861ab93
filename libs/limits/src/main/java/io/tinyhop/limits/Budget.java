package io.tinyhop.limits;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.stores.RedisCalls;
import io.tinyhop.stores.RedisScript;
import io.tinyhop.stores.RedisUnavailableException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Bytes per fixed window for each suffix. Every method blocks, and all but {@link #pace} throw
 * {@link RedisUnavailableException} when Redis gives no answer.
 */
public final class Budget {
  private static final RedisScript SCRIPT = RedisScript.beside(Budget.class, "budget.lua");

  /** Short, because an operator may raise the budget through another instance. */
  private static final Duration REFUSAL_MEMORY = Duration.ofSeconds(2);

  /**
   * How much may be used, and how often.
   *
   * @param bytes bytes a window: 0 is closed, and -1 unlimited
   * @param window seconds; windows start at its multiples since 1970
   */
  public record Knobs(long bytes, int window) {
    public Knobs {
      if (bytes < -1 || bytes > 1_000_000_000_000_000L) {
        throw Problem.invalid("bytes", "must be from 0 (closed) to 10^15, or -1 (unlimited)");
      }
      if (window < 1 || window > 31 * 86_400) {
        throw Problem.invalid("window", "must be from 1 to 2,678,400 seconds (31 days)");
      }
    }
  }

  /** The answer to a call, and the knobs that were in force for it. */
  public record Decision(
      boolean allowed, long used, Instant windowEnd, Duration untilWindowEnd, Knobs knobs) {
    public long left() {
      return Math.max(0, knobs.bytes() - used);
    }
  }

  private record Refusal(Decision decision, long askedAtNanos) {}

  private final RedisCalls redis;
  private final String name;
  private final KnobStore store;
  private final Knobs defaults;
  private final BiConsumer<String, Decision> onExceeded;
  private final Cache<String, Refusal> refusals =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(REFUSAL_MEMORY).build();

  /** Of all instances, one calls {@code onExceeded} for a suffix's first refusal in a window. */
  public Budget(
      RedisCalls redis, String name, Knobs defaults, BiConsumer<String, Decision> onExceeded) {
    this.redis = redis;
    this.name = name;
    this.store = new KnobStore(redis, "budget:" + name, List.of("bytes", "window"));
    this.defaults = defaults;
    this.onExceeded = onExceeded;
  }

  public String name() {
    return name;
  }

  /** Before a write: charges the bytes if they all fit. */
  public Decision take(String suffix, long bytes) {
    return run(suffix, bytes, bytes);
  }

  /** Before work of unknown size, such as a read: allowed while anything is left. */
  public Decision check(String suffix) {
    return run(suffix, 1, 0);
  }

  /** After the work: charges the bytes, whether or not they fit. Fewer than 0 are given back. */
  public void charge(String suffix, long bytes) {
    if (bytes < 0) {
      refusals.invalidate(suffix);
    }
    run(suffix, 0, bytes);
  }

  /**
   * For background work, which waits where a request would be refused. Zero means go ahead: the
   * bytes are charged, or Redis is down. Otherwise ask again after that long. The last piece of a
   * window may overdraw it, so that none is too large ever to pass.
   */
  public Duration pace(String suffix, long bytes) {
    try {
      Decision decision = run(suffix, 1, bytes);
      return decision.allowed() ? Duration.ZERO : decision.untilWindowEnd();
    } catch (RedisUnavailableException e) {
      return e.isOverload() ? Duration.ofSeconds(1) : Duration.ZERO;
    }
  }

  public Decision peek(String suffix) {
    return run(suffix, 0, 0);
  }

  /** Sets the knobs that are not null, for a suffix or for {@link KnobStore#ALL}. */
  public void set(String suffix, @Nullable Long bytes, @Nullable Integer window) {
    Knobs _ = new Knobs(requireNonNullElse(bytes, 1L), requireNonNullElse(window, 1));
    store.set(suffix, bytes, window);
    refusals.invalidateAll();
  }

  /** The knobs of up to so many suffixes that have their own. */
  public Map<String, Map<String, BigDecimal>> overrides(int most) {
    return store.overrides(most);
  }

  public List<String> knobsSetOn(String suffix) {
    return store.setOn(suffix);
  }

  /** Removes the suffix's knobs. What it has used stays. */
  public void reset(String suffix) {
    store.reset(suffix);
    refusals.invalidateAll();
  }

  private Decision run(String suffix, long needed, long cost) {
    long now = System.nanoTime();
    Refusal known = refusals.getIfPresent(suffix);
    if (known != null && needed > known.decision().left()) {
      Decision earlier = known.decision();
      Duration remaining = earlier.untilWindowEnd().minusNanos(now - known.askedAtNanos());
      if (remaining.isPositive()) {
        return new Decision(false, earlier.used(), earlier.windowEnd(), remaining, earlier.knobs());
      }
    }
    var call = SCRIPT.with(store.keys(suffix), needed, cost, defaults.bytes(), defaults.window());
    ScriptReply reply = ScriptReply.of(redis, call);
    var decision =
        new Decision(
            reply.whole(0) == 1,
            reply.whole(2),
            Instant.ofEpochSecond(reply.whole(3)),
            Duration.of(reply.whole(4), ChronoUnit.MICROS),
            new Knobs(reply.whole(5), (int) reply.whole(6)));
    if (!decision.allowed()) {
      refusals.put(suffix, new Refusal(decision, now));
    }
    if (reply.whole(1) == 1) {
      onExceeded.accept(suffix, decision);
    }
    return decision;
  }
}
