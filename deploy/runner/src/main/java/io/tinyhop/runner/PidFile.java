package io.tinyhop.runner;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is remembered of a started server: its process, its children and how it was launched. */
record PidFile(Path file) {
  static final String SUFFIX = ".pid";

  /** One line of pid and birth for each process, the server's first, then the fingerprint. */
  void write(List<ProcessId> processes, String fingerprint) {
    Stream<String> ids = processes.stream().map(id -> id.pid() + " " + id.birth());
    try {
      Files.write(file, Stream.concat(ids, Stream.of(fingerprint)).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Optional<ProcessHandle> server() {
    return ids().findFirst().flatMap(ProcessId::process);
  }

  /** The server and its children, as far as they still run. */
  List<ProcessHandle> family() {
    return ids().flatMap(id -> id.process().stream()).toList();
  }

  String fingerprint() {
    List<String> lines = lines();
    return lines.isEmpty() ? "" : lines.getLast();
  }

  void delete() {
    try {
      Files.deleteIfExists(file);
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
      return Files.exists(file) ? Files.readAllLines(file) : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
