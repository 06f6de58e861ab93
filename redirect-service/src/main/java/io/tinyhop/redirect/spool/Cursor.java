package io.tinyhop.redirect.spool;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/** How far a spool has been shipped. Losing it only means that some batches are sent again. */
record Cursor(long sequence, long offset) {
  static final Cursor START = new Cursor(0, 0);

  private static final int BYTES = 20;

  static Cursor read(FileChannel file) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES);
    file.read(bytes, 0);
    Cursor cursor = new Cursor(bytes.getLong(0), bytes.getLong(Long.BYTES));
    return cursor.encode().equals(bytes.flip()) ? cursor : START;
  }

  void write(FileChannel file) throws IOException {
    file.write(encode(), 0);
  }

  boolean isAfter(Cursor other) {
    return sequence == other.sequence ? offset > other.offset : sequence > other.sequence;
  }

  /** Where reading starts in a segment at or after this cursor. */
  long offsetIn(long segment) {
    return segment == sequence ? offset : 0;
  }

  private ByteBuffer encode() {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES).putLong(sequence).putLong(offset);
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.array(), 0, bytes.position());
    return bytes.putInt((int) checksum.getValue()).flip();
  }
}
