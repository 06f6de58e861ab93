package io.tinyhop.link.parts.search.index;

import io.tinyhop.links.SearchWords;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.bson.types.Binary;

/**
 * Words in order, each with the rows that have it: the word, the count of rows, and then two bytes
 * for each row or, where that is longer, a bit for every row of a segment.
 */
final class WordPage {
  static final int MOST_ROWS = 32_768;
  private static final int FULL_BYTES = 8192;
  private static final int BITMAP_BYTES = MOST_ROWS / Byte.SIZE;
  private static final int LONGEST_LIST = BITMAP_BYTES / Character.BYTES;

  private final ByteBuffer bytes = ByteBuffer.allocate(2 * FULL_BYTES);

  void add(String word, int[] rows) {
    PageText.put(bytes, word).putChar((char) rows.length);
    if (rows.length <= LONGEST_LIST) {
      Arrays.stream(rows).forEach(row -> bytes.putChar((char) row));
    } else {
      BitSet bitmap = new BitSet(MOST_ROWS);
      Arrays.stream(rows).forEach(bitmap::set);
      bytes.put(Arrays.copyOf(bitmap.toByteArray(), BITMAP_BYTES));
    }
  }

  boolean isFull() {
    return bytes.position() >= FULL_BYTES;
  }

  Binary content() {
    return new Binary(Arrays.copyOf(bytes.array(), bytes.position()));
  }

  /** Marks the rows that have a word of the range. */
  static void collect(ByteBuffer page, SearchWords.Range range, BitSet rows) {
    while (page.hasRemaining()) {
      boolean wanted = range.contains(PageText.get(page));
      int count = page.getChar();
      int length = Math.min(count * Character.BYTES, BITMAP_BYTES);
      if (wanted && count > LONGEST_LIST) {
        rows.or(BitSet.valueOf(page.slice(page.position(), length)));
      } else if (wanted) {
        for (int at = 0; at < length; at += Character.BYTES) {
          rows.set(page.getChar(page.position() + at));
        }
      }
      page.position(page.position() + length);
    }
  }
}
