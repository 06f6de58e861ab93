package io.tinyhop.counter.visitors;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tinyhop.clicklog.Visitor;
import io.tinyhop.clicks.Click;
import io.tinyhop.counts.stats.Slice;
import jakarta.inject.Singleton;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Describes visitors, and remembers a bounded number of the headers and networks seen lately. */
@Singleton
public class Visitors {
  private static final String DIRECT = "direct";
  private static final Pattern HOST =
      Pattern.compile(
          "[a-zA-Z][a-zA-Z0-9+.-]*+://(?:[^/?#@]*+@)?+(?:www\\.)?+(\\[[^]/]{1,45}]|[^/?#:]{1,253}+)");

  private final Countries countries;
  private final Cache<String, Agent> agents = recent();
  private final Cache<String, String> referrers = recent();
  private final Cache<String, String> networks = recent();

  Visitors(Countries countries) {
    this.countries = countries;
  }

  public Visitor of(Click click) {
    Agent agent = agents.get(click.agent(), Agent::of);
    return new Visitor(
        agent.bot() || click.prefetch(),
        referrers.get(click.referrer(), Visitors::hostOf),
        click.country().isEmpty() ? networks.get(click.network(), countries::of) : click.country(),
        agent.browser(),
        agent.system(),
        agent.device());
  }

  private static String hostOf(String referrer) {
    if (referrer.isEmpty()) {
      return DIRECT;
    }
    Matcher host = HOST.matcher(referrer.toLowerCase(Locale.ROOT));
    return host.lookingAt() ? host.group(1) : Slice.OTHER;
  }

  private static <V> Cache<String, V> recent() {
    return Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();
  }
}
