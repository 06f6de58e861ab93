package io.tinyhop.bench;

import java.time.Duration;
import java.util.Set;

record Options(
    String scenario,
    int links,
    Duration length,
    Duration warmUp,
    int connections,
    int threads,
    int rate,
    int rounds,
    int clicks,
    String against,
    String from) {

  static final String USAGE =
      """
      Usage: ./tinyhop bench [--scenario NAME] [--links 100000] [--seconds 20] [--warm-up 40] [--connections 64] [--threads 1] [--rate 20000] [--rounds 3]
                             [--clicks 10000000] [--against COMMIT] [--from FOLDER]\
      """;

  /** These visit two sets of links by turns. */
  private static final Set<String> PAIRED = Set.of("rules", "staff");

  static Options parse(Set<String> scenarios, String... args) {
    String scenario = "redirects";
    int links = 0;
    int seconds = 0;
    int warmUp = 40;
    int rounds = 3;
    int clicks = 10_000_000;
    String against = "";
    String from = "";
    int connections = 64;
    int threads = 1;
    int rate = Steady.DESIGN_RATE;
    for (int i = 0; i < args.length; i += 2) {
      String name = args[i];
      String value = i + 1 < args.length ? args[i + 1] : "";
      switch (name) {
        case "--scenario" -> scenario = value;
        case "--links" -> links = positive(name, value);
        case "--seconds" -> seconds = positive(name, value);
        case "--warm-up" -> warmUp = positive(name, value);
        case "--connections" -> connections = positive(name, value);
        case "--threads" -> threads = positive(name, value);
        case "--rounds" -> rounds = positive(name, value);
        case "--clicks" -> clicks = positive(name, value);
        case "--against" -> against = given(name, value);
        case "--from" -> from = given(name, value);
        case "--rate" -> rate = positive(name, value);
        default -> throw new IllegalArgumentException("Unknown option " + name);
      }
    }
    if (!scenarios.contains(scenario)) {
      throw new IllegalArgumentException("--scenario takes one of " + scenarios);
    }
    if (connections < threads) {
      throw new IllegalArgumentException("--connections must be at least --threads");
    }
    return new Options(
        scenario,
        links > 0 ? links : usualLinksOf(scenario),
        Duration.ofSeconds(seconds > 0 ? seconds : PAIRED.contains(scenario) ? 60 : 20),
        Duration.ofSeconds(warmUp),
        connections,
        threads,
        rate,
        rounds,
        clicks,
        against,
        from);
  }

  private static int usualLinksOf(String scenario) {
    return switch (scenario) {
      case "search", "import" -> 1_000_000;
      case "tag" -> 1000;
      default -> PAIRED.contains(scenario) ? 10_000 : 100_000;
    };
  }

  private static String given(String name, String value) {
    if (value.isEmpty() || value.startsWith("-")) {
      throw new IllegalArgumentException(name + " takes a value");
    }
    return value;
  }

  private static int positive(String name, String value) {
    if (!value.matches("[1-9][0-9]{0,8}")) {
      throw new IllegalArgumentException(name + " takes a whole number from 1 to 999999999");
    }
    return Integer.parseInt(value);
  }

  /** Without the rules and the webhook, which is as much as release 1 can be asked to do. */
  boolean isPlain() {
    return scenario.equals("plain");
  }

  /** For a further load, which is not compared with another commit. */
  Options warmingFor(Duration time) {
    return new Options(
        scenario, links, length, time, connections, threads, rate, rounds, clicks, "", from);
  }
}
