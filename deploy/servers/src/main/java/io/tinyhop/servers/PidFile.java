package io.tinyhop.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is remembered of a started server: its process, its children and how it was launched. */
public record PidFile(Path file) {
  public static final String SUFFIX = ".pid";

  /** One line of pid and birth for each process, the server's first, then the fingerprint. */
  public void write(List<ProcessId> processes, String fingerprint) {
    Stream<String> ids = processes.stream().map(id -> id.pid() + " " + id.birth());
    overwrite(Stream.concat(ids, Stream.of(fingerprint)).collect(Collectors.joining("\n")));
  }

  public Optional<ProcessHandle> server() {
    return ids().findFirst().flatMap(ProcessId::process);
  }

  /**
   * The server and its children, as far as they still run. Those that it made later are in its
   * group.
   */
  public List<ProcessHandle> family() {
    return Stream.concat(
            ids().flatMap(id -> id.process().stream()), ids().limit(1).flatMap(ProcessId::group))
        .distinct()
        .toList();
  }

  String fingerprint() {
    List<String> lines = lines();
    return lines.isEmpty() ? "" : lines.getLast();
  }

  boolean isInUse() {
    return !lines().isEmpty();
  }

  /** The file stays, so that the next start needs no room on the disk. */
  void clear() {
    if (isInUse()) {
      overwrite("");
    }
  }

  private void overwrite(String text) {
    try {
      Home.overwrite(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Stream<ProcessId> ids() {
    return lines().stream()
        .filter(line -> line.matches("\\d{1,18} \\S+"))
        .map(line -> line.split(" ", 2))
        .map(words -> new ProcessId(Long.parseLong(words[0]), words[1]));
  }

  private List<String> lines() {
    try {
      return Files.exists(file)
          ? Files.readAllLines(file).stream().filter(line -> !line.isEmpty()).toList()
          : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
