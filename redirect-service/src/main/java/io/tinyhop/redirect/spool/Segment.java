package io.tinyhop.redirect.spool;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One file of the spool: a run of records. A record is a CRC-32C of the rest of it (4 bytes), the
 * format's version (1), the queue (1), the number of clicks (4), the body's length (4) and the
 * body.
 */
final class Segment implements Closeable {
  static final String SUFFIX = ".segment";

  private static final int HEADER_BYTES = 14;
  private static final int CHECKSUM_BYTES = 4;
  private static final byte VERSION = 1;
  private static final int LARGEST_BODY = 32 << 20;

  private final Path file;
  private final FileChannel channel;
  private long size;

  Segment(Path folder, long sequence) throws IOException {
    file = folder.resolve(String.format(Locale.ROOT, "%019d%s", sequence, SUFFIX));
    channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    size = channel.size();
  }

  static int sizeOf(Parcel parcel) {
    return HEADER_BYTES + parcel.body().length;
  }

  long size() {
    return size;
  }

  /** A write that fails halfway is overwritten by the next. */
  void append(Parcel parcel) throws IOException {
    ByteBuffer record = ByteBuffer.allocate(sizeOf(parcel));
    record
        .putInt(0)
        .put(VERSION)
        .put((byte) parcel.queue())
        .putInt(parcel.clicks())
        .putInt(parcel.body().length)
        .put(parcel.body());
    record.putInt(0, checksumOf(record)).flip();
    while (record.hasRemaining()) {
      channel.write(record, size + record.position());
    }
    size += record.limit();
  }

  /** Null at the end, and at a torn or damaged record, after which nothing can be trusted. */
  @Nullable Parcel read(long offset) throws IOException {
    if (offset + HEADER_BYTES > size) {
      return null;
    }
    int length = bytesAt(offset, HEADER_BYTES).getInt(HEADER_BYTES - Integer.BYTES);
    if (length < 0 || length > LARGEST_BODY || offset + HEADER_BYTES + length > size) {
      return null;
    }
    ByteBuffer record = bytesAt(offset, HEADER_BYTES + length);
    if (record.getInt() != checksumOf(record) || record.get() != VERSION) {
      return null;
    }
    byte[] body = new byte[length];
    record.get(HEADER_BYTES, body);
    return new Parcel(Byte.toUnsignedInt(record.get()), record.getInt(), body);
  }

  long clicksFrom(long offset) throws IOException {
    long clicks = 0;
    for (Parcel parcel = read(offset); parcel != null; parcel = read(offset)) {
      clicks += parcel.clicks();
      offset += sizeOf(parcel);
    }
    return clicks;
  }

  void sync() throws IOException {
    channel.force(false);
  }

  void delete() throws IOException {
    Files.deleteIfExists(file);
    channel.close();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /** Bytes that the file turns out not to have are left zero, and fail the checksum. */
  private ByteBuffer bytesAt(long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    int read = 0;
    while (bytes.hasRemaining() && read >= 0) {
      read = channel.read(bytes, offset + bytes.position());
    }
    return bytes.clear();
  }

  private static int checksumOf(ByteBuffer record) {
    CRC32C checksum = new CRC32C();
    checksum.update(record.slice(CHECKSUM_BYTES, record.capacity() - CHECKSUM_BYTES));
    return (int) checksum.getValue();
  }
}
