package io.tinyhop.statistics.series;

import com.google.common.io.ByteStreams;
import java.io.ByteArrayOutputStream;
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
 *
 * <p>Version 1 holds six facets, known by their places. In version 2, each slice goes on with any
 * further facets, known by their stored names. Version 3 is version 2 with the days' {@link People}
 * before the slices. The lowest that fits is written, as it is the shortest.
 */
public final class Timeline {
  public static final long QUARTER_MILLIS = 15 * 60 * 1000;

  static final int QUARTERS_A_DAY = 96;

  private static final int SIX_FACETS = 1;
  private static final int FURTHER_FACETS = 2;
  private static final int WITH_PEOPLE = 3;

  /** Part of the stored format: a new facet does not go here. */
  private static final List<String> PLACED =
      List.of("referrer", "country", "browser", "system", "device", "link");

  private final NavigableMap<Integer, Slice> slices = new TreeMap<>();

  private final NavigableMap<Integer, People> peopleByDay = new TreeMap<>();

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

  /** Notes who made one of a quarter's clicks. */
  public void countVisitor(int quarter, long hash) {
    peopleOn(quarter / QUARTERS_A_DAY).add(hash, quarter % QUARTERS_A_DAY);
  }

  People peopleOn(int day) {
    return peopleByDay.computeIfAbsent(day, _ -> new People());
  }

  NavigableMap<Integer, People> peopleByDay() {
    return peopleByDay;
  }

  public Slice sum() {
    Slice sum = new Slice();
    slices.values().forEach(sum::add);
    return sum;
  }

  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(96);
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      boolean further =
          !peopleByDay.isEmpty()
              || slices.values().stream().anyMatch(slice -> !PLACED.containsAll(slice.facets()));
      out.writeByte(!peopleByDay.isEmpty() ? WITH_PEOPLE : further ? FURTHER_FACETS : SIX_FACETS);
      if (!peopleByDay.isEmpty()) {
        writeCount(out, peopleByDay.size());
        for (Map.Entry<Integer, People> day : peopleByDay.entrySet()) {
          writeCount(out, day.getKey());
          day.getValue().writeTo(out);
        }
      }
      for (Map.Entry<Integer, Slice> entry : slices.entrySet()) {
        out.writeInt(entry.getKey());
        writeCount(out, entry.getValue().clicks());
        writeCount(out, entry.getValue().botClicks());
        for (String facet : PLACED) {
          writeNames(out, entry.getValue().top(facet));
        }
        if (further) {
          writeFurtherFacets(out, entry.getValue());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void writeFurtherFacets(DataOutputStream out, Slice slice) throws IOException {
    List<String> facets =
        slice.facets().stream().filter(facet -> !PLACED.contains(facet)).sorted().toList();
    writeCount(out, facets.size());
    for (String facet : facets) {
      out.writeUTF(facet);
      writeNames(out, slice.top(facet));
    }
  }

  private static void writeNames(DataOutputStream out, List<Map.Entry<String, Long>> names)
      throws IOException {
    writeCount(out, names.size());
    for (Map.Entry<String, Long> name : names) {
      out.writeUTF(name.getKey());
      writeCount(out, name.getValue());
    }
  }

  /** Adds what {@link #encode} wrote. */
  Timeline add(byte[] encoded) {
    ByteBuffer in = slicesOf(encoded, WITH_PEOPLE);
    boolean further = encoded[0] >= FURTHER_FACETS;
    for (long days = encoded[0] == WITH_PEOPLE ? readCount(in) : 0; days > 0; days--) {
      peopleOn((int) readCount(in)).addFrom(in);
    }
    while (in.hasRemaining()) {
      Slice slice = at(in.getInt());
      slice.count(readCount(in), readCount(in));
      for (String facet : PLACED) {
        readNames(in, facet, slice);
      }
      for (long left = further ? readCount(in) : 0; left > 0; left--) {
        readNames(in, readName(in), slice);
      }
    }
    return this;
  }

  private static void readNames(ByteBuffer in, String facet, Slice slice) {
    for (long left = readCount(in); left > 0; left--) {
      slice.count(facet, readName(in), readCount(in));
    }
  }

  /** Takes a quarter's clicks by people. */
  interface ClicksVisitor {
    void visit(int quarter, long clicks);
  }

  /** Reads a timeline that has no names, and builds nothing: a year has 35,000 slices. */
  static void readClicks(byte[] encoded, ClicksVisitor visitor) {
    ByteBuffer in = slicesOf(encoded, SIX_FACETS);
    while (in.hasRemaining()) {
      visitor.visit(in.getInt(), readCount(in));
      readCount(in);
      in.position(in.position() + PLACED.size());
    }
  }

  private static ByteBuffer slicesOf(byte[] encoded, int latestVersion) {
    ByteBuffer in = ByteBuffer.wrap(encoded);
    int version = in.get();
    if (version < SIX_FACETS || version > latestVersion) {
      throw new UncheckedIOException(
          new IOException("These statistics have the unknown version " + version));
    }
    return in;
  }

  private static String readName(ByteBuffer in) {
    byte[] name = new byte[Character.BYTES + in.getChar(in.position())];
    in.get(name);
    return ByteStreams.newDataInput(name).readUTF();
  }

  /** Seven bits to a byte, lowest first: most counts are small. */
  static void writeCount(DataOutputStream out, long count) throws IOException {
    for (; count >= 0x80; count >>>= 7) {
      out.writeByte((int) count | 0x80);
    }
    out.writeByte((int) count);
  }

  static long readCount(ByteBuffer in) {
    long count = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      count |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return count;
      }
    }
  }
}
