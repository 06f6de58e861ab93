package io.tinyhop.links;

import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;

/** A numbered page of an owner's tags, and how many there are in all. */
public record TagSums(long total, List<Sum> tags) {
  /** A tag, and its links and their clicks. */
  public record Sum(@BsonId String name, long links, long clicks, long botClicks) {}
}
