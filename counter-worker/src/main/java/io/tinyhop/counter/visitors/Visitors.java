package io.tinyhop.counter.visitors;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tinyhop.clicks.BotRules;
import io.tinyhop.clicks.Click;
import jakarta.inject.Singleton;

/** Tells people from bots, and remembers the agents that it has seen lately. */
@Singleton
public class Visitors {
  private final Cache<String, Boolean> bots =
      Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

  public boolean isBot(Click click) {
    return click.prefetch() || bots.get(click.agent(), BotRules::isBot);
  }
}
