package io.tinyhop.counter.visitors;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tinyhop.batches.BotRules;
import io.tinyhop.batches.Click;
import io.tinyhop.clicklog.Visitor;
import io.tinyhop.statistics.series.Slice;
import io.tinyhop.visitors.Agent;
import io.tinyhop.visitors.Breakdown;
import io.tinyhop.visitors.Countries;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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

  private record Kind(boolean bot, Agent agent) {}

  private final Countries countries;
  private final Cache<String, Kind> agents = recent();
  private final Cache<String, String> referrers = recent();

  Visitors(Countries countries) {
    this.countries = countries;
  }

  public Visitor of(Click click) {
    if (click.isUntracked()) {
      return new Visitor(
          click.prefetch(), Collections.nCopies(Breakdown.ALL.size(), Breakdown.HIDDEN));
    }
    Kind kind =
        agents.get(click.agent(), header -> new Kind(BotRules.isBot(header), Agent.of(header)));
    List<String> names = new ArrayList<>(Breakdown.ALL.size());
    Breakdown.ALL.forEach(breakdown -> names.add(nameIn(breakdown, click, kind.agent())));
    return new Visitor(kind.bot() || click.prefetch(), names);
  }

  private String nameIn(Breakdown breakdown, Click click, Agent agent) {
    return switch (breakdown) {
      case REFERRER -> referrers.get(click.referrer(), Visitors::hostOf);
      case COUNTRY -> click.country().isEmpty() ? countries.of(click.network()) : click.country();
      case BROWSER -> agent.browser();
      case SYSTEM -> agent.system();
      case DEVICE -> agent.device();
      case DESTINATION -> click.extras().destination();
      case SOURCE -> click.extras().source();
      case MEDIUM -> click.extras().medium();
      case CAMPAIGN -> click.extras().campaign();
    };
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
