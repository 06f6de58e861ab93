package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
import io.tinyhop.testing.Checkout;
import io.tinyhop.testing.SeaweedFs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs a scenario on a stack of its own. Exits with 1 on a wrong result or a loss, 2 on bad
 * options.
 */
public final class Benchmark {
  private static final Map<String, Scenario> SCENARIOS =
      Map.ofEntries(
          Map.entry("redirects", new Redirects()),
          Map.entry("plain", new Redirects()),
          Map.entry("first-visits", new FirstVisits()),
          Map.entry("search", new Searches(Searches.FILTERS, 200)),
          Map.entry("sort", new Searches(Searches.ORDERS, 300)),
          Map.entry("rules", new RulesCost()),
          Map.entry("staff", new StaffCost()),
          Map.entry("stats", new YearOfClicks()),
          Map.entry("handover", new Handover()),
          Map.entry("import", new LargeImport()),
          Map.entry("busy", new Busy()),
          Map.entry("rest", new AtRest()),
          Map.entry("steady", new Steady()),
          Map.entry("all", new AllTargets()),
          Map.entry("tag", new YearOfATag()),
          Map.entry("webhooks", new WebhookCost()));

  private Benchmark() {}

  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException {
    Options options;
    try {
      options = Options.parse(SCENARIOS.keySet(), args);
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + "\n" + Options.USAGE);
      System.exit(2);
      return;
    }
    Path home = Files.createTempDirectory("tinyhop-bench");
    Map<String, String> settings = settings();
    settings.put(
        "TINYHOP_COUNTRY_DATABASE",
        Visitors.writeCountries(home.resolve("countries.mmdb")).toString());
    if (Set.of("redirects", "plain", "busy", "steady", "all").contains(options.scenario())) {
      var s3 = new SeaweedFs(home.resolve("seaweedfs"));
      s3.launch();
      settings.putAll(s3.settings());
    }
    if (options.scenario().equals("staff")) {
      settings.putAll(StaffCost.SETTINGS);
    }
    var stack =
        new Stack(
            options.from().isEmpty() ? Checkout.root() : Path.of(options.from()), home, settings);
    var passed = new AtomicBoolean();
    // A hook, so that Ctrl-C leaves no server behind either.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> takeDown(stack, home, passed.get())));

    var report = new Report(System.out);
    report.progress("Starting a stack in %s", home);
    Instant start = Instant.now();
    stack.up();
    double seconds = Duration.between(start, Instant.now()).toMillis() / 1e3;
    report.figure("healthy after", "%.1f s", seconds);
    report.target("healthy within 30 s", seconds < 30);
    Objects.requireNonNull(SCENARIOS.get(options.scenario()))
        .run(stack, Files.createDirectory(home.resolve("bench")), options, report);
    passed.set(report.conclude());
    System.exit(passed.get() ? 0 : 1);
  }

  /** The caller's own settings apply, so that one can be compared with another. */
  static Map<String, String> settings() {
    var settings = new HashMap<>(System.getenv());
    settings.keySet().removeIf(name -> !name.startsWith("TINYHOP_"));
    // Whatever names another stack or its stores must not receive this load.
    settings
        .keySet()
        .removeIf(name -> name.matches("TINYHOP_(HOME|(S3|ACME|TLS)_.*|.*_DIR|.*_URL(_FILE)?)"));
    settings.put("TINYHOP_PORT", String.valueOf(Ports.free()));
    settings.put("TINYHOP_LIMITS", "off");
    settings.put("TINYHOP_TRUSTED_PROXIES", "127.0.0.1");
    settings.put("TINYHOP_OUTBOUND_ALLOW", "127.0.0.1");
    // Its destinations are never to be requested.
    settings.put("TINYHOP_FETCH_DESTINATIONS", "off");
    return settings;
  }

  private static void takeDown(Stack stack, Path home, boolean passed) {
    stack.down();
    ProcessHandle.current().children().forEach(ProcessHandle::destroy);
    if (!passed) {
      System.err.println("The stack's logs and data are kept in " + home);
      return;
    }
    try (var files = Files.walk(home)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
