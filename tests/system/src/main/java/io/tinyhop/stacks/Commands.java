package io.tinyhop.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;

/** Runs a command, which must succeed, and returns what it printed. */
public final class Commands {
  private Commands() {}

  public static String run(Map<String, String> environment, String... command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    return run(builder);
  }

  public static String run(ProcessBuilder builder) {
    try {
      Process process = builder.redirectErrorStream(true).start();
      String output = process.inputReader(UTF_8).readAllAsString();
      if (process.waitFor() != 0) {
        // Of this kind, so that a test can wait for a command to succeed.
        throw new AssertionError(builder.command() + " failed: " + output);
      }
      return output;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
