package io.tinyhop.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is remembered of a started server: its process, its children and how it was launched. */
public record PidFile(Path file) {
  public static final String SUFFIX = ".pid";

  /** One line of pid and birth for each process, the server's first, then the fingerprint. */
  public void write(List<ProcessId> processes, String fingerprint) {
    Stream<String> ids = processes.stream().map(id -> id.pid() + " " + id.birth());
    try {
      Files.write(file, Stream.concat(ids, Stream.of(fingerprint)).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Optional<ProcessHandle> server() {
    return ids().findFirst().flatMap(ProcessId::process);
  }

  /** The server and its children, as far as they still run. */
  public List<ProcessHandle> family() {
    return ids().flatMap(id -> id.process().stream()).toList();
  }

  String fingerprint() {
    List<String> lines = lines();
    return lines.isEmpty() ? "" : lines.getLast();
  }

  public void delete() {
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
