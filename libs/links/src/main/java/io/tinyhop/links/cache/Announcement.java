package io.tinyhop.links.cache;

import java.util.List;
import java.util.stream.Collectors;

/** Tells every instance that a key has reached a revision. A message holds one on each line. */
public record Announcement(String key, Revision revision) {
  public static final String CHANNEL = "tinyhop:link-changes";

  public static List<Announcement> parse(String message) {
    return message
        .lines()
        .map(line -> new Announcement(line.substring(Revision.WIDTH), Revision.parse(line)))
        .toList();
  }

  static String toMessage(List<Announcement> all) {
    return all.stream()
        .map(one -> one.revision.toText() + one.key)
        .collect(Collectors.joining("\n"));
  }
}
