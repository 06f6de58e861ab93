package io.tinyhop.redirect.spool;

import static java.util.Objects.requireNonNull;

import io.tinyhop.batches.BatchFormat;
import io.tinyhop.batches.Click;
import io.tinyhop.batches.ClickBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.bson.types.ObjectId;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A batch that clicks are still being added to. In a mapped file, it outlives a killed process, and
 * the next one seals it under the same id. So a batch that had been sent already counts once.
 *
 * <p>The bytes: the queue, the id, two checksums, and a word with the count and the two streams'
 * lengths; then room for each stream. A click is in the batch once that word is written. The
 * checksum at the count's parity is the valid one, so one always fits the word.
 */
public final class OpenBatch {
  static final String SUFFIX = ".open";

  private static final Logger LOG = Logger.getLogger(OpenBatch.class);
  private static final int ID = 4;
  private static final int CHECKSUMS = 16;
  private static final int PROGRESS = 24;
  private static final int HEADER = 32;
  private static final int LENGTH_BITS = 24;
  private static final int LENGTH_MASK = (1 << LENGTH_BITS) - 1;

  private final ByteBuffer bytes;
  private final Room clicks;
  private final Room extras;
  private BatchFormat.@Nullable Appender appender;
  private int count;

  private OpenBatch(ByteBuffer bytes) {
    this.bytes = bytes;
    int forExtras = (bytes.capacity() - HEADER) / 4;
    clicks = new Room(bytes.slice(HEADER, 3 * forExtras));
    extras = new Room(bytes.slice(HEADER + 3 * forExtras, forExtras));
  }

  public static OpenBatch inHeap(int size) {
    return new OpenBatch(ByteBuffer.allocate(size));
  }

  static OpenBatch inFile(Path folder, int size) throws IOException {
    // Written in full, as a full disk would otherwise fail a visit's write to the mapping.
    Path file = folder.resolve(new ObjectId() + SUFFIX);
    try (var channel =
        FileChannel.open(
            Files.write(file, new byte[size]), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      return new OpenBatch(channel.map(FileChannel.MapMode.READ_WRITE, 0, size));
    } catch (IOException e) {
      Files.deleteIfExists(file);
      throw e;
    }
  }

  /** Empty when the file holds no click, or when a power cut has left only some of its bytes. */
  static Optional<Parcel> leftIn(Path file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
    if (bytes.capacity() < HEADER || bytes.getLong(PROGRESS) == 0) {
      return Optional.empty();
    }
    var batch = new OpenBatch(bytes);
    if (!batch.resume(bytes.getLong(PROGRESS))) {
      LOG.warnf("Skipping the torn or damaged clicks in %s", file);
      return Optional.empty();
    }
    return Optional.of(batch.seal());
  }

  public boolean isInFile() {
    return bytes.isDirect();
  }

  public int count() {
    return count;
  }

  /** Starts a new batch in these bytes, which must be new or cleared. */
  public void begin(int queue) {
    bytes.putInt(0, queue).put(ID, new ObjectId().toByteArray());
    appender = new BatchFormat.Appender(clicks, extras);
  }

  public void add(Click click) {
    requireNonNull(appender).add(click);
    clicks.flush();
    extras.flush();
    count++;
    bytes.putInt(placeOfChecksum(), checksum());
    VarHandle.storeStoreFence();
    bytes.putLong(
        PROGRESS,
        ((long) count << (2 * LENGTH_BITS))
            | ((long) clicks.length() << LENGTH_BITS)
            | extras.length());
    VarHandle.storeStoreFence();
  }

  public boolean isFull() {
    return count == ClickBatch.LARGEST || !clicks.hasRoom() || !extras.hasRoom();
  }

  public Parcel seal() {
    return new Parcel(
        bytes.getInt(0),
        count,
        BatchFormat.seal(
            new ObjectId(bytes.slice(ID, CHECKSUMS - ID)),
            count,
            clicks.written(),
            extras.written()));
  }

  /** For when its parcel is safe elsewhere. */
  public void clear() {
    bytes.putLong(PROGRESS, 0);
    VarHandle.storeStoreFence();
    count = 0;
    appender = null;
    clicks.clear();
    extras.clear();
  }

  private boolean resume(long progress) {
    count = (int) (progress >>> (2 * LENGTH_BITS));
    return clicks.resume((int) (progress >> LENGTH_BITS) & LENGTH_MASK)
        && extras.resume((int) progress & LENGTH_MASK)
        && bytes.getInt(placeOfChecksum()) == checksum();
  }

  private int placeOfChecksum() {
    return CHECKSUMS + Integer.BYTES * (count & 1);
  }

  private int checksum() {
    return (31 * clicks.checksum() + extras.checksum())
        ^ Long.hashCode(31 * bytes.getLong(0) + bytes.getLong(Long.BYTES) + count);
  }

  /**
   * Gathers a click's many small writes in the heap, and moves them to one stream's bytes at once.
   */
  private static final class Room extends OutputStream {
    private final ByteBuffer bytes;
    private final CRC32C crc = new CRC32C();
    private final byte[] gathered = new byte[BatchFormat.Appender.LARGEST_CLICK];
    private int size;

    Room(ByteBuffer bytes) {
      this.bytes = bytes;
    }

    @Override
    public void write(int one) {
      gathered[size++] = (byte) one;
    }

    @Override
    public void write(byte[] more, int from, int length) {
      System.arraycopy(more, from, gathered, size, length);
      size += length;
    }

    @Override
    public void flush() {
      bytes.put(gathered, 0, size);
      crc.update(gathered, 0, size);
      size = 0;
    }

    boolean resume(int length) {
      if (length > bytes.capacity()) {
        return false;
      }
      crc.update(bytes.position(length).slice(0, length));
      return true;
    }

    int checksum() {
      return (int) crc.getValue();
    }

    int length() {
      return bytes.position();
    }

    boolean hasRoom() {
      return bytes.remaining() >= gathered.length;
    }

    byte[] written() {
      byte[] written = new byte[length()];
      bytes.get(0, written);
      return written;
    }

    void clear() {
      bytes.clear();
      crc.reset();
    }
  }
}
