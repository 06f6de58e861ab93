package io.tinyhop.batches;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.bson.types.ObjectId;

/**
 * The bytes of a batch, in the spool and in the queue: a version byte, then a zlib stream of the
 * id, the number of clicks, and the clicks. A link, an owner or a text is written where it first
 * occurs, and by its number after that.
 *
 * <p>In the second form, another stream follows with each click's {@link Click.Extras}. The version
 * byte is 1 in both.
 */
public final class BatchFormat {
  private static final int VERSION = 1;
  private static final int ID_BYTES = 12;

  private BatchFormat() {}

  public static byte[] encode(ClickBatch batch) {
    var clicks = new ByteArrayOutputStream();
    var extras = new ByteArrayOutputStream();
    var appender = new Appender(clicks, extras);
    batch.clicks().forEach(appender::add);
    if (batch.clicks().stream().allMatch(click -> click.extras().equals(Click.Extras.NONE))) {
      extras.reset();
    }
    return seal(batch.id(), batch.clicks().size(), clicks.toByteArray(), extras.toByteArray());
  }

  /** Makes a batch of what an {@link Appender} wrote. */
  public static byte[] seal(ObjectId id, int count, byte[] clicks, byte[] extras) {
    var bytes = new ByteArrayOutputStream(clicks.length / 3);
    bytes.write(VERSION);
    compress(
        bytes,
        ByteBuffer.allocate(ID_BYTES + Short.BYTES)
            .put(id.toByteArray())
            .putShort((short) count)
            .array(),
        clicks);
    if (extras.length > 0) {
      compress(bytes, extras);
    }
    return bytes.toByteArray();
  }

  private static void compress(ByteArrayOutputStream bytes, byte[]... parts) {
    try (Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        var out = new DeflaterOutputStream(bytes, deflater, 32768)) {
      for (byte[] part : parts) {
        out.write(part);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes one batch's two streams click by click, before they are compressed. */
  public static final class Appender {
    /** A number, a length, and three bytes for each character. */
    private static final int LARGEST_TEXT = 4 + 3 * Click.LONGEST_TEXT;

    /** The most that one click adds to either stream. */
    public static final int LARGEST_CLICK = 64 + 5 * LARGEST_TEXT;

    private final Writer clicks;
    private final Writer extras;

    public Appender(OutputStream clicks, OutputStream extras) {
      this.clicks = new Writer(new DataOutputStream(clicks));
      this.extras = new Writer(new DataOutputStream(extras));
    }

    public void add(Click click) {
      try {
        clicks.write(click);
        extras.write(click.extras());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Throws for anything but a whole batch of a known version. */
  public static ClickBatch decode(byte[] bytes) throws IOException {
    if (bytes.length == 0 || bytes[0] != VERSION) {
      throw new IOException("Not a click batch of version " + VERSION);
    }
    try (Inflater inflater = new Inflater()) {
      Reader reader = new Reader(bytes, 1, inflater);
      ObjectId id = readId(reader.in);
      int size = reader.in.readUnsignedShort();
      if (size > ClickBatch.LARGEST) {
        throw new IOException("The batch claims " + size + " clicks");
      }
      List<Click> clicks = new ArrayList<>(size);
      for (int i = 0; i < size; i++) {
        clicks.add(reader.read());
      }
      reader.finish();
      int end = 1 + (int) inflater.getBytesRead();
      if (end < bytes.length) {
        inflater.reset();
        reader = new Reader(bytes, end, inflater);
        for (int i = 0; i < size; i++) {
          clicks.set(i, clicks.get(i).with(reader.readExtras()));
        }
        reader.finish();
      }
      return new ClickBatch(id, clicks);
    }
  }

  private static ObjectId readId(DataInputStream in) throws IOException {
    byte[] id = new byte[ID_BYTES];
    in.readFully(id);
    return new ObjectId(id);
  }

  private static final class Writer {
    private final DataOutputStream out;
    private final Map<ObjectId, Integer> ids = new HashMap<>();
    private final Map<String, Integer> texts = new HashMap<>();
    private int textsWritten;

    Writer(DataOutputStream out) {
      this.out = out;
    }

    void write(Click click) throws IOException {
      out.writeLong(click.timeMillis());
      out.writeBoolean(click.prefetch());
      id(click.owner());
      text(click.referrer());
      // Networks seldom repeat within a batch, so looking for one would cost more than it saves.
      newText(click.network());
      text(click.country());
      text(click.agent());
      text(click.address());
      id(click.link());
    }

    void write(Click.Extras extras) throws IOException {
      text(extras.destination());
      out.writeLong(extras.visitor());
      text(extras.source());
      text(extras.medium());
      text(extras.campaign());
    }

    private void id(ObjectId id) throws IOException {
      Integer known = ids.get(id);
      out.writeShort(known == null ? ids.size() : known);
      if (known == null) {
        ids.put(id, ids.size());
        out.write(id.toByteArray());
      }
    }

    private void text(String text) throws IOException {
      Integer known = texts.get(text);
      if (known == null) {
        texts.put(text, textsWritten);
        newText(text);
      } else {
        out.writeShort(known);
      }
    }

    private void newText(String text) throws IOException {
      out.writeShort(textsWritten++);
      out.writeUTF(text);
    }
  }

  private static final class Reader {
    private final DataInputStream in;
    private final List<ObjectId> ids = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();

    Reader(byte[] bytes, int start, Inflater inflater) {
      in =
          new DataInputStream(
              new BufferedInputStream(
                  new InflaterInputStream(
                      new ByteArrayInputStream(bytes, start, bytes.length - start), inflater),
                  32768));
    }

    /** Reading to the end is also what checks the checksum. */
    void finish() throws IOException {
      if (in.read() != -1) {
        throw new IOException("The batch goes on after its last click");
      }
    }

    Click.Extras readExtras() throws IOException {
      return new Click.Extras(text(), in.readLong(), text(), text(), text());
    }

    Click read() throws IOException {
      long time = in.readLong();
      boolean prefetch = in.readBoolean();
      ObjectId owner = id();
      String referrer = text();
      String network = text();
      String country = text();
      String agent = text();
      String address = text();
      return new Click(time, id(), address, owner, agent, referrer, network, country, prefetch);
    }

    private ObjectId id() throws IOException {
      int number = numberIn(ids);
      if (number == ids.size()) {
        ids.add(readId(in));
      }
      return ids.get(number);
    }

    private String text() throws IOException {
      int number = numberIn(texts);
      if (number == texts.size()) {
        texts.add(in.readUTF());
        if (texts.getLast().length() > Click.LONGEST_TEXT) {
          throw new IOException("The batch holds a text that is too long");
        }
      }
      return texts.get(number);
    }

    private int numberIn(List<?> seen) throws IOException {
      int number = in.readUnsignedShort();
      if (number > seen.size()) {
        throw new IOException("The batch refers to a value that it does not hold");
      }
      return number;
    }
  }
}
