package io.tinyhop.links.cache;

import io.tinyhop.links.Link;
import java.util.Locale;

/**
 * Orders the states that one key has had: by when the link was first stored, then by its version.
 */
public record Revision(long createdAtMillis, int version) {
  /** The length of {@link #toText}, which sorts as the revisions do. */
  static final int WIDTH = 25;

  private static final int TIME_WIDTH = 15;

  public static Revision of(Link link) {
    return new Revision(link.storedAt().toEpochMilli(), link.version());
  }

  static Revision parse(String text) {
    return new Revision(
        Long.parseLong(text, 0, TIME_WIDTH, 10), Integer.parseInt(text, TIME_WIDTH, WIDTH, 10));
  }

  public boolean isAfter(Revision other) {
    return createdAtMillis == other.createdAtMillis
        ? version > other.version
        : createdAtMillis > other.createdAtMillis;
  }

  Revision next() {
    return new Revision(createdAtMillis, version + 1);
  }

  String toText() {
    return String.format(Locale.ROOT, "%015d%010d", createdAtMillis, version);
  }
}
