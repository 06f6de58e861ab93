package io.tinyhop.bench;

import io.tinyhop.stacks.Commands;
import io.tinyhop.testing.Checkout;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** A stack of another version, built and run by that version's own script. */
final class OtherCommit implements AutoCloseable {
  private final Path checkout;
  private final Map<String, String> settings = Benchmark.settings();

  /** {@code version} is a commit of this repository, or the folder of a checkout. */
  OtherCommit(String version, Path scratch, Map<String, String> ours) {
    if (Files.isDirectory(Path.of(version))) {
      checkout = Path.of(version).toAbsolutePath();
    } else {
      checkout = scratch.resolve("other-checkout");
      run(
          "git",
          "clone",
          "--quiet",
          "--no-checkout",
          Checkout.root().toString(),
          checkout.toString());
      run("git", "-C", checkout.toString(), "checkout", "--quiet", "--detach", version, "--");
    }
    ours.forEach(
        (name, value) -> {
          if (name.matches("TINYHOP_(S3_.*|CLICK_LOG.*|COUNTRY_DATABASE)")) {
            settings.put(name, value);
          }
        });
    settings.remove("TINYHOP_ENV");
    settings.put("TINYHOP_HOME", scratch.resolve("other-home").toString());
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    tinyhop("up");
  }

  URI address() {
    return URI.create("http://localhost:" + settings.get("TINYHOP_PORT"));
  }

  Map<String, ProcessHandle> processes() {
    Map<String, ProcessHandle> processes = new LinkedHashMap<>();
    Pattern.compile("(?m)^(\\S+) +(\\d+) ")
        .matcher(tinyhop("status"))
        .results()
        .forEach(
            row ->
                ProcessHandle.of(Long.parseLong(row.group(2)))
                    .ifPresent(process -> processes.put(row.group(1), process)));
    return processes;
  }

  @Override
  public synchronized void close() {
    if (settings.containsKey("TINYHOP_PORT")) {
      tinyhop("down");
      settings.remove("TINYHOP_PORT");
    }
  }

  private String tinyhop(String command) {
    return run(checkout.resolve("tinyhop").toString(), command);
  }

  private String run(String... command) {
    var builder = new ProcessBuilder(command);
    builder.environment().keySet().removeIf(name -> name.startsWith("TINYHOP_"));
    builder.environment().putAll(settings);
    return Commands.run(builder);
  }
}
