package io.tinyhop.clicklog;

import io.quarkus.runtime.Startup;
import io.tinyhop.clicklog.LogChoice.Backend;
import io.tinyhop.clicklog.LogChoice.Strategy;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Which choices the installation allows. It refuses to start with a default that it would refuse.
 */
@Startup
@Singleton
public class LogPolicy {
  private final LogChoices choices;
  private final boolean hasRemote;
  private final List<Backend> backends;
  private final List<Strategy> strategies;
  private final LogChoice standard;

  LogPolicy(LogSettings settings, LogChoices choices, RemoteStore remote) {
    this.choices = choices;
    hasRemote = remote.isSetUp();
    backends =
        settings.backends().stream()
            .map(name -> LogChoice.parse(Backend.class, "TINYHOP_CLICK_LOG_BACKENDS", name))
            .toList();
    strategies =
        settings.strategies().stream()
            .map(name -> LogChoice.parse(Strategy.class, "TINYHOP_CLICK_LOG_STRATEGIES", name))
            .toList();
    standard =
        new LogChoice(
            LogChoice.parse(
                Backend.class,
                "TINYHOP_CLICK_LOG_BACKEND",
                settings.backend().orElse(hasRemote ? "LOCAL-REMOTE" : "LOCAL")),
            LogChoice.parse(Strategy.class, "TINYHOP_CLICK_LOG_STRATEGY", settings.strategy()));
    objectionTo(standard)
        .ifPresent(
            problem -> {
              throw new IllegalArgumentException("The click log's default " + problem.detail());
            });
  }

  /** A choice that has since been disallowed gives way to the default. */
  public Function<ObjectId, LogChoice> choicesOf(Collection<ObjectId> accounts) {
    Map<ObjectId, LogChoice> chosen = choices.of(accounts);
    chosen.values().removeIf(choice -> objectionTo(choice).isPresent());
    return account -> chosen.getOrDefault(account, standard);
  }

  public boolean hasRemote() {
    return hasRemote;
  }

  public LogChoice choiceOf(ObjectId account) {
    return choicesOf(List.of(account)).apply(account);
  }

  /** What is not named stays as it is. */
  public LogChoice choose(ObjectId account, @Nullable String backend, @Nullable String strategy) {
    LogChoice current = choiceOf(account);
    LogChoice wanted =
        new LogChoice(
            backend == null
                ? current.backend()
                : LogChoice.parse(Backend.class, "backend", backend),
            strategy == null
                ? current.strategy()
                : LogChoice.parse(Strategy.class, "strategy", strategy));
    objectionTo(wanted)
        .ifPresent(
            problem -> {
              throw problem;
            });
    choices.persistOrUpdate(new LogChoices.Chosen(account, wanted));
    return wanted;
  }

  private Optional<Problem> objectionTo(LogChoice choice) {
    String backend = LogChoice.label(choice.backend());
    String strategy = LogChoice.label(choice.strategy());
    if (!backends.contains(choice.backend())) {
      return Optional.of(
          Problem.invalid("backend", backend + " is not allowed on this installation"));
    } else if (choice.backend() != Backend.LOCAL && !hasRemote) {
      return Optional.of(
          Problem.invalid("backend", backend + " needs an S3 store, and none is set up"));
    } else if (!strategies.contains(choice.strategy())) {
      return Optional.of(
          Problem.invalid("strategy", strategy + " is not allowed on this installation"));
    } else if (choice.strategy() != Strategy.SINGLE && choice.backend() != Backend.LOCAL_REMOTE) {
      return Optional.of(
          Problem.invalid(
              "strategy",
              strategy
                  + " needs the LOCAL-REMOTE backend, as a batch gathers in MongoDB and goes to S3"));
    }
    return Optional.empty();
  }
}
