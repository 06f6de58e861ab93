package io.tinyhop.counts.stats;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Slices by the quarter hour, the largest period that every time zone's hours are made of.
 *
 * <p>It is stored as bytes, so that no visitor's text is ever a field name: a version byte, then
 * for each slice its quarter, its two totals and, for each facet, its names with their counts.
 */
public final class Timeline {
  public static final long QUARTER_MILLIS = 15 * 60 * 1000;

  static final int QUARTERS_A_DAY = 96;

  private static final int VERSION = 1;
  private static final List<Facet> FACETS = List.of(Facet.values());

  private final NavigableMap<Integer, Slice> slices = new TreeMap<>();

  /** Quarters are numbered from 1970. */
  public static int quarterOf(long timeMillis) {
    return Math.clamp(timeMillis / QUARTER_MILLIS, 0, Integer.MAX_VALUE);
  }

  public Slice at(int quarter) {
    return slices.computeIfAbsent(quarter, _ -> new Slice());
  }

  public NavigableMap<Integer, Slice> slices() {
    return slices;
  }

  public Slice sum() {
    Slice sum = new Slice();
    slices.values().forEach(sum::add);
    return sum;
  }

  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(96);
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeByte(VERSION);
      for (Map.Entry<Integer, Slice> entry : slices.entrySet()) {
        out.writeInt(entry.getKey());
        writeCount(out, entry.getValue().clicks());
        writeCount(out, entry.getValue().botClicks());
        for (Facet facet : FACETS) {
          List<Map.Entry<String, Long>> names = entry.getValue().top(facet);
          writeCount(out, names.size());
          for (Map.Entry<String, Long> name : names) {
            out.writeUTF(name.getKey());
            writeCount(out, name.getValue());
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Adds what {@link #encode} wrote. */
  Timeline add(byte[] encoded) {
    ByteBuffer in = slicesOf(encoded);
    while (in.hasRemaining()) {
      Slice slice = at(in.getInt());
      slice.count(readCount(in), readCount(in));
      for (Facet facet : FACETS) {
        for (long left = readCount(in); left > 0; left--) {
          slice.count(facet, readName(in), readCount(in));
        }
      }
    }
    return this;
  }

  /** Takes a quarter's clicks by people. */
  interface ClicksVisitor {
    void visit(int quarter, long clicks);
  }

  /** Reads a timeline that has no names, and builds nothing: a year has 35,000 slices. */
  static void readClicks(byte[] encoded, ClicksVisitor visitor) {
    ByteBuffer in = slicesOf(encoded);
    while (in.hasRemaining()) {
      visitor.visit(in.getInt(), readCount(in));
      readCount(in);
      in.position(in.position() + FACETS.size());
    }
  }

  private static ByteBuffer slicesOf(byte[] encoded) {
    ByteBuffer in = ByteBuffer.wrap(encoded);
    if (in.get() != VERSION) {
      throw new UncheckedIOException(
          new IOException("These statistics were written by a later release"));
    }
    return in;
  }

  private static String readName(ByteBuffer in) {
    byte[] name = new byte[Character.BYTES + in.getChar(in.position())];
    in.get(name);
    try {
      return new DataInputStream(new ByteArrayInputStream(name)).readUTF();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Seven bits to a byte, lowest first: most counts are small. */
  private static void writeCount(DataOutputStream out, long count) throws IOException {
    for (; count >= 0x80; count >>>= 7) {
      out.writeByte((int) count | 0x80);
    }
    out.writeByte((int) count);
  }

  private static long readCount(ByteBuffer in) {
    int lowest = Byte.toUnsignedInt(in.get());
    return lowest < 0x80 ? lowest : (lowest & 0x7F) | readCount(in) << 7;
  }
}
