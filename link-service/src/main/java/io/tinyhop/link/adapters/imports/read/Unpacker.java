package io.tinyhop.link.adapters.imports.read;

import com.google.common.io.ByteStreams;
import io.tinyhop.link.parts.scratch.ScratchFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * The one way into an uploaded archive. It bounds the list of entries, what they unpack to, and how
 * often they are read.
 */
final class Unpacker implements Closeable {
  /** As much as a file may have that is not packed. */
  static final long MOST_BYTES = 1L << 30;

  /**
   * The library holds the whole list. A workbook's has a few kilobytes, and this is some 5,000
   * entries.
   */
  private static final int LONGEST_LIST = 512 * 1024;

  /** The other methods need much memory, or libraries that are not here. */
  private static final Set<Integer> METHODS = Set.of(ZipEntry.STORED, ZipEntry.DEFLATED);

  private final ZipFile zip;

  /**
   * A reader may look into an entry before it reads it, but any number of names can stand for one
   * entry.
   */
  private long allowance = 2 * MOST_BYTES;

  /** Closing this leaves the file open. */
  Unpacker(FileChannel file) throws IOException {
    var archive = new Archive(file);
    zip = ZipFile.builder().setSeekableByteChannel(archive).setIgnoreLocalFileHeader(true).get();
    archive.left = Long.MAX_VALUE;
    if (Collections.list(zip.getEntries()).stream().mapToDouble(ZipEntry::getSize).sum()
        > MOST_BYTES) {
      throw tooLarge();
    }
  }

  static void gunzip(FileChannel file) throws IOException {
    var start = ByteBuffer.allocate(Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    file.read(start, 0);
    if (start.getChar(0) != GZIPInputStream.GZIP_MAGIC) {
      return;
    }
    try (FileChannel packed = ScratchFiles.open()) {
      Channels.newInputStream(file.position(0)).transferTo(Channels.newOutputStream(packed));
      var unpacked = new GZIPInputStream(Channels.newInputStream(packed.position(0)), 1 << 16);
      if (ByteStreams.limit(unpacked, MOST_BYTES + 1)
              .transferTo(Channels.newOutputStream(file.truncate(0)))
          > MOST_BYTES) {
        throw tooLarge();
      }
    } catch (ZipException | EOFException e) {
      throw new UnreadableFileException(
          0, "The gzip file is damaged or cut off. Make or download it again.");
    }
  }

  boolean has(String name) {
    return zip.getEntry(name) != null;
  }

  /** The size that the archive states is also all that is read. */
  InputStream open(String name) throws IOException {
    ZipArchiveEntry entry = zip.getEntry(name);
    if (entry == null || !METHODS.contains(entry.getMethod())) {
      throw new IOException("The archive lacks an entry, or has packed it in an unusual way");
    }
    return BoundedInputStream.builder()
        .setInputStream(zip.getInputStream(entry))
        .setMaxCount(Math.max(0, entry.getSize()))
        .setAfterRead(this::spend)
        .get();
  }

  private void spend(int bytes) {
    allowance -= Math.max(0, bytes);
    if (allowance < 0) {
      throw tooLarge();
    }
  }

  static UnreadableFileException tooLarge() {
    return new UnreadableFileException(0, "The file unpacks to more than 1 GB. Split it.");
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** The file, of which only so much can be read until its list of entries has ended. */
  private static final class Archive implements SeekableByteChannel {
    private final FileChannel file;
    private long left = LONGEST_LIST;

    Archive(FileChannel file) {
      this.file = file;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
      int count = file.read(into);
      left -= Math.max(0, count);
      if (left < 0) {
        throw new UnreadableFileException(
            0,
            "The file is a ZIP archive of thousands of files. Send one table of links, as XLSX or CSV.");
      }
      return count;
    }

    @Override
    public long position() throws IOException {
      return file.position();
    }

    @Override
    public SeekableByteChannel position(long place) throws IOException {
      file.position(place);
      return this;
    }

    @Override
    public long size() throws IOException {
      return file.size();
    }

    @Override
    public int write(ByteBuffer from) {
      throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
      throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
      return file.isOpen();
    }

    @Override
    public void close() {}
  }
}
