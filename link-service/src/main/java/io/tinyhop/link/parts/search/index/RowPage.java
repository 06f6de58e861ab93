package io.tinyhop.link.parts.search.index;

import io.tinyhop.links.Links;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.bson.types.Binary;
import org.bson.types.ObjectId;

/** The links that some rows of a segment stand for, newest first: time, id and key. */
final class RowPage {
  static final int ROWS = 128;
  private static final int LONGEST_ROW = 1024;

  private RowPage() {}

  static Binary contentOf(List<Links.Entry> rows) {
    ByteBuffer bytes = ByteBuffer.allocate(rows.size() * LONGEST_ROW);
    for (Links.Entry row : rows) {
      row.id().putToByteBuffer(bytes.putLong(row.createdAt().toEpochMilli()));
      PageText.put(bytes, row.key());
    }
    return new Binary(Arrays.copyOf(bytes.array(), bytes.position()));
  }

  /** Visits the rows that are marked, counting from the page's first. */
  static void visit(ByteBuffer page, BitSet rows, Consumer<Links.Entry> visitor) {
    for (int row = 0; row < rows.length(); row++) {
      Instant createdAt = Instant.ofEpochMilli(page.getLong());
      ObjectId id = new ObjectId(page);
      String key = PageText.get(page);
      if (rows.get(row)) {
        visitor.accept(new Links.Entry(key, id, createdAt));
      }
    }
  }
}
