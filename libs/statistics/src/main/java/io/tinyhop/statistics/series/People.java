package io.tinyhop.statistics.series;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The different visitors of one UTC day: their hashes while there are few, and then a sketch whose
 * standard error is 0.6%.
 */
public final class People {

  private static final int MOST_EXACT = 1000;
  private static final int PRECISION = 14;

  /** A hash's low bits give way to the quarter of the visitor's first click. */
  private static final long QUARTER = 0x7F;

  private long[] hashes = new long[2];
  private int size;
  private @Nullable UltraLogLog sketch;
  private long clicks;

  /** Takes one click's visitor. */
  void add(long hash, int quarterOfDay) {
    clicks++;
    keep((hash & ~QUARTER) | quarterOfDay);
  }

  void add(People other) {
    clicks += other.clicks;
    if (other.sketch != null) {
      asSketch().add(other.sketch);
    }
    for (int i = 0; i < other.size; i++) {
      keep(other.hashes[i]);
    }
  }

  /** How many clicks came with a visitor. */
  long clicks() {
    return clicks;
  }

  /**
   * Tells how many were new in each quarter. A sketch does not know, and shares its estimate out by
   * the quarters' clicks.
   */
  double[] newByQuarter(long[] clicksByQuarter) {
    compact();
    double[] firsts = new double[Timeline.QUARTERS_A_DAY];
    for (int i = 0; i < size; i++) {
      firsts[(int) (hashes[i] & QUARTER)]++;
    }
    if (sketch != null) {
      double perClick =
          Math.min(sketch.getDistinctCountEstimate(), (double) clicks)
              / (double) Arrays.stream(clicksByQuarter).sum();
      Arrays.setAll(firsts, quarter -> perClick * (double) clicksByQuarter[quarter]);
    }
    return firsts;
  }

  void writeTo(DataOutputStream out) throws IOException {
    compact();
    Timeline.writeCount(out, clicks);
    // No hashes means a sketch.
    Timeline.writeCount(out, size);
    for (int i = 0; i < size; i++) {
      out.writeLong(hashes[i]);
    }
    if (size == 0) {
      out.write(asSketch().getState());
    }
  }

  /** Adds what {@link #writeTo} wrote. */
  void addFrom(ByteBuffer in) {
    clicks += Timeline.readCount(in);
    long count = Timeline.readCount(in);
    for (long i = 0; i < count; i++) {
      keep(in.getLong());
    }
    if (count == 0) {
      byte[] state = new byte[1 << PRECISION];
      in.get(state);
      asSketch().add(UltraLogLog.wrap(state));
    }
  }

  private void keep(long hash) {
    if (size == 2 * MOST_EXACT) {
      compact();
    }
    if (sketch != null) {
      sketch.add(hash & ~QUARTER);
      return;
    } else if (size == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * size);
    }
    hashes[size++] = hash;
  }

  /** Leaves each visitor once, with their earliest quarter. */
  private void compact() {
    Arrays.sort(hashes, 0, size);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (kept == 0 || (hashes[i] & ~QUARTER) != (hashes[kept - 1] & ~QUARTER)) {
        hashes[kept++] = hashes[i];
      }
    }
    size = kept;
    if (size > MOST_EXACT) {
      asSketch();
    }
  }

  private UltraLogLog asSketch() {
    if (sketch == null) {
      sketch = UltraLogLog.create(PRECISION);
      for (int i = 0; i < size; i++) {
        sketch.add(hashes[i] & ~QUARTER);
      }
      size = 0;
      hashes = new long[2];
    }
    return sketch;
  }
}
