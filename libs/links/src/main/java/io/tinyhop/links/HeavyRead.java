package io.tinyhop.links;

/** The event before heavy links are read, so many bytes in all. An observer may wait, or throw. */
public record HeavyRead(long bytes) {
  /** As stored. An ordinary link has a quarter of this, and the heaviest 150 times as much. */
  public static final int LARGEST_LIGHT_LINK = 2048;
}
