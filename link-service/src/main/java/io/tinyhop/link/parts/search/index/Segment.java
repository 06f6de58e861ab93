package io.tinyhop.link.parts.search.index;

import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.links.Position;
import io.tinyhop.links.SearchWords;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * The index of the links that an account wrote in one stretch of time. It may name a link that has
 * changed since, which then stands in a later segment too.
 *
 * @param key the owner and {@code after}, so that segments form a chain
 * @param build names its pages, and tells when they were made
 * @param full whether it is too large to be merged with what follows
 * @param firstWords the first word of each page of words
 * @param newestRows when the first link of each page of rows was made, in milliseconds
 * @param newestIds the ids of those links, which order pages of one millisecond; release 1 kept
 *     none
 */
@MongoEntity(collection = "searchSegments")
public record Segment(
    @BsonId String key,
    ObjectId owner,
    ObjectId after,
    ObjectId through,
    ObjectId build,
    int rows,
    boolean full,
    List<String> firstWords,
    List<Long> newestRows,
    @Nullable List<ObjectId> newestIds) {
  /** The stamp from which every chain starts. */
  static final ObjectId ORIGIN = new ObjectId(new byte[12]);

  static ObjectId endOf(List<Segment> chain) {
    return chain.isEmpty() ? ORIGIN : chain.getLast().through();
  }

  static String wordPageKey(ObjectId build, int number) {
    return build + "w" + number;
  }

  static String rowPageKey(ObjectId build, int number) {
    return build + "r" + number;
  }

  /** The keys of the pages that can hold a word of the range. */
  List<String> wordPagesFor(SearchWords.Range range) {
    int first = Math.max(0, pagesStartingBefore(range.from()) - 1);
    return IntStream.range(first, pagesStartingBefore(range.to()))
        .mapToObj(number -> wordPageKey(build, number))
        .toList();
  }

  /** No link on a page of rows precedes this. */
  Position startOf(int page) {
    return new Position(
        Instant.ofEpochMilli(newestRows.get(page)),
        newestIds == null ? Position.LAST_ID : newestIds.get(page));
  }

  /** Whether every link on a page of rows is known to precede a position. */
  boolean isWhollyBefore(int page, Position position) {
    return page + 1 < newestRows.size()
        && (newestIds == null
            ? newestRows.get(page + 1) > position.createdAt().toEpochMilli()
            : startOf(page + 1).precedes(position));
  }

  List<String> pageKeys() {
    return Stream.concat(
            IntStream.range(0, firstWords.size()).mapToObj(number -> wordPageKey(build, number)),
            IntStream.range(0, newestRows.size()).mapToObj(number -> rowPageKey(build, number)))
        .toList();
  }

  private int pagesStartingBefore(String word) {
    int found = Collections.binarySearch(firstWords, word);
    return found >= 0 ? found : -found - 1;
  }
}
