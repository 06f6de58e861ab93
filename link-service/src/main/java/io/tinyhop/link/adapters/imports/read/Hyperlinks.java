package io.tinyhop.link.adapters.imports.read;

import com.google.common.hash.Hashing;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the cells of one sheet link to. The targets are on disk, and each takes eight bytes here: a
 * key, and its place there.
 */
final class Hyperlinks implements Closeable {
  private static final int PLACE_BITS = 18;

  /** Four times as many as Excel allows a sheet. */
  private static final int MOST = 1 << PLACE_BITS;

  private final SharedTexts targets = new SharedTexts();
  private final LongStream.Builder added = LongStream.builder();
  private long @Nullable [] sorted;
  private int count;

  Hyperlinks() throws IOException {}

  static long keyOf(String relationship) {
    return Hashing.murmur3_128().hashUnencodedChars(relationship).asLong() >>> (PLACE_BITS + 1);
  }

  static long keyOf(long row, int column) {
    return (row << 15 | column) & (Long.MAX_VALUE >>> PLACE_BITS);
  }

  /** All come before the first {@link #get}. */
  void add(long key, String target) throws IOException {
    if (count == MOST) {
      throw new UnreadableFileException(0, "The sheet has over 260,000 hyperlinks. Split it.");
    }
    targets.add(target);
    added.add(key << PLACE_BITS | count++);
  }

  /** Empty where there is none. */
  String get(long key) throws IOException {
    if (sorted == null) {
      sorted = added.build().sorted().toArray();
    }
    int found = Arrays.binarySearch(sorted, key << PLACE_BITS);
    int at = found < 0 ? -found - 1 : found;
    return at < sorted.length && sorted[at] >>> PLACE_BITS == key
        ? targets.get(sorted[at] & (MOST - 1))
        : "";
  }

  @Override
  public void close() throws IOException {
    targets.close();
  }
}
