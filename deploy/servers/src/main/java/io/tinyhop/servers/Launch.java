package io.tinyhop.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * How to start a server.
 *
 * @param files the server's program and configuration: it is out of date once one of them changes
 */
public record Launch(List<String> command, Map<String, String> environment, List<Path> files) {
  public Launch(List<String> command) {
    this(command, Map.of(), List.of());
  }

  /** Differs between two launches that would not give the same server. */
  public String fingerprint() {
    List<Long> changed = files.stream().map(file -> file.toFile().lastModified()).toList();
    String everything = List.of(command, new TreeMap<>(environment), changed).toString();
    return UUID.nameUUIDFromBytes(everything.getBytes(UTF_8)).toString();
  }

  /** {@code scheduler} is a part of a {@link Scheduling}. */
  public Launch under(List<String> scheduler) {
    return new Launch(
        Stream.concat(scheduler.stream(), command.stream()).toList(), environment, files);
  }
}
