package io.tinyhop.stores.database;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.bson.RawBsonDocument;

/**
 * The bytes of a backup: one gzip stream, whose checksum covers all of it. Inside are a title, the
 * data version of its writer (1 before there was one), each collection's name followed by its
 * documents as BSON, and an end mark.
 */
public final class BackupFile {
  private static final byte[] TITLE = "tinyhop backup\n".getBytes(US_ASCII);

  private static final int END = 0;
  private static final int COLLECTION = 1;
  private static final int DOCUMENT = 2;
  private static final int SMALLEST_DOCUMENT = 5;
  private static final int LARGEST_DOCUMENT = 16 << 20;
  private static final int BUFFER = 1 << 16;

  /** Takes collections and their documents, in order. */
  public interface Sink {
    void collection(String name) throws IOException;

    void document(RawBsonDocument document) throws IOException;
  }

  /** Gives all that a backup holds. */
  public interface Source {
    void copyTo(Sink sink) throws IOException;
  }

  private BackupFile() {}

  /** The file appears whole or not at all, and only its owner can read it. */
  public static void write(Path file, Source source) throws IOException {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    Path partial = Files.createTempFile(folder, ".tinyhop-backup-", ".partial");
    partial.toFile().deleteOnExit();
    try {
      try (var out =
          new DataOutputStream(
              new BufferedOutputStream(
                  new GZIPOutputStream(Files.newOutputStream(partial), BUFFER), BUFFER))) {
        out.write(TITLE);
        out.writeInt(DataVersion.CURRENT);
        source.copyTo(new Writer(out));
        out.write(END);
      }
      sync(partial);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      sync(folder);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Reads to the end, and throws unless the file is whole. */
  public static void check(Path file) throws IOException {
    read(file, new Writer(new DataOutputStream(OutputStream.nullOutputStream())));
  }

  public static void read(Path file, Sink sink) throws IOException {
    try (InputStream bytes = Files.newInputStream(file);
        var in =
            new DataInputStream(
                new BufferedInputStream(new GZIPInputStream(bytes, BUFFER), BUFFER))) {
      if (!Arrays.equals(in.readNBytes(TITLE.length), TITLE)) {
        throw new IOException("it is not a Tinyhop backup");
      }
      int version = in.readInt();
      if (version < 1 || version > DataVersion.CURRENT) {
        throw new IOException(
            "it has format " + version + ", and this release reads up to " + DataVersion.CURRENT);
      }
      for (int mark = in.readUnsignedByte(); mark != END; mark = in.readUnsignedByte()) {
        switch (mark) {
          case COLLECTION -> sink.collection(in.readUTF());
          case DOCUMENT -> sink.document(readDocument(in));
          default -> throw new IOException("it is damaged");
        }
      }
      // Reading past the end is what checks the checksum.
      if (in.read() != -1) {
        throw new IOException("it goes on after its end");
      }
    } catch (EOFException e) {
      throw new IOException("it is cut short", e);
    }
  }

  private static RawBsonDocument readDocument(DataInputStream in) throws IOException {
    int length = in.readInt();
    if (length < SMALLEST_DOCUMENT || length > LARGEST_DOCUMENT) {
      throw new IOException("it is damaged");
    }
    byte[] bson = new byte[length];
    in.readFully(bson);
    return new RawBsonDocument(bson);
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  private record Writer(DataOutputStream out) implements Sink {
    @Override
    public void collection(String name) throws IOException {
      out.write(COLLECTION);
      out.writeUTF(name);
    }

    @Override
    public void document(RawBsonDocument document) throws IOException {
      ByteBuffer buffer = document.getByteBuffer().asNIO();
      byte[] bson = new byte[buffer.remaining()];
      buffer.get(bson);
      out.write(DOCUMENT);
      out.writeInt(bson.length);
      out.write(bson);
    }
  }
}
