package io.tinyhop.production;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.runner.SettingsFile;
import io.tinyhop.runner.Stack;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** Someone at a terminal, with one installation of Tinyhop. */
record Operator(Path distribution, Path home, Map<String, String> environment) {

  record Outcome(int status, String output) {

    String succeeded() {
      assertThat(status).as(output).isZero();
      return output;
    }

    String refused() {
      assertThat(status).as(output).isEqualTo(1);
      return output;
    }
  }

  Outcome run(String... arguments) throws IOException, InterruptedException {
    Process process = command(arguments).start();
    String output = process.inputReader(UTF_8).readAllAsString();
    return new Outcome(process.waitFor(), output);
  }

  ProcessBuilder command(String... arguments) {
    var command = new ProcessBuilder(distribution.resolve("tinyhop").toString());
    command.command().addAll(List.of(arguments));
    command.environment().keySet().removeIf(name -> name.matches("TINYHOP_(?!ENV$).*"));
    command.environment().putAll(environment);
    command.environment().put("TINYHOP_HOME", home.toString());
    return command.redirectErrorStream(true);
  }

  /** The same stack as the commands see. */
  Stack stack() {
    return new Stack(distribution, home, SettingsFile.in(home).under(environment));
  }

  /** A release's layout over the checkout's files, so that no command builds anything. */
  static Path releaseIn(Path folder) throws IOException {
    Files.createDirectories(folder);
    Files.copy(
        Checkout.root().resolve("tinyhop"),
        folder.resolve("tinyhop"),
        StandardCopyOption.COPY_ATTRIBUTES);
    for (String part :
        List.of(
            "deploy",
            "docs",
            "gateway",
            "auth-service",
            "link-service",
            "redirect-service",
            "counter-worker",
            "expiry-job")) {
      Files.createSymbolicLink(folder.resolve(part), Checkout.root().resolve(part));
    }
    return folder;
  }
}
