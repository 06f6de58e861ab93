package io.tinyhop.links.cache;

/** Tells every instance that a key has reached a revision. */
public record Announcement(String key, Revision revision) {
  public static final String CHANNEL = "tinyhop:link-changes";

  public static Announcement parse(String text) {
    return new Announcement(text.substring(Revision.WIDTH), Revision.parse(text));
  }

  String toText() {
    return revision.toText() + key;
  }
}
