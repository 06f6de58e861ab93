package io.tinyhop.servers;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds programs: in the conda environment that TINYHOP_ENV names, then on PATH. */
public final class Toolchain {
  // The real RabbitMQ and Nginx come ahead of the wrappers that conda puts in bin.
  private static final List<String> FOLDERS = List.of("lib/rabbitmq/sbin", "sbin", "bin");

  private Toolchain() {}

  public static Path program(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new StackException(
                    "Cannot find "
                        + name
                        + ". Use ./tinyhop, or set TINYHOP_ENV to a conda environment with the programs of deploy/environment*.yml."));
  }

  public static boolean has(String name) {
    return find(name).isPresent();
  }

  private static Optional<Path> find(String name) {
    return Arrays.stream(searchPath().split(File.pathSeparator))
        .map(folder -> Path.of(folder, name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  static String searchPath() {
    String path = System.getenv().getOrDefault("PATH", "");
    String prefix = System.getenv().getOrDefault("TINYHOP_ENV", "");
    if (prefix.isEmpty()) {
      return path;
    }
    return FOLDERS.stream()
            .map(folder -> Path.of(prefix, folder).toAbsolutePath() + File.pathSeparator)
            .collect(Collectors.joining())
        + path;
  }
}
