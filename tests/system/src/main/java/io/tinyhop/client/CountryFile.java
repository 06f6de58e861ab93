package io.tinyhop.client;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** Writes a database of countries in MaxMind's format, for IPv4. */
public final class CountryFile {
  private static final int SEPARATOR_BYTES = 16;

  private CountryFile() {}

  /** Cuts the addresses into 2^{@code depth} equal ranges. One whose code is empty is left out. */
  public static byte[] of(int depth, IntFunction<String> codeOfRange) {
    int nodes = (1 << depth) - 1;
    var tree = new StringBuilder();
    var data = new StringBuilder();
    Map<String, Integer> places = new HashMap<>();
    // The children of node n are 2n + 1 and 2n + 2, and those past the last node are the ranges.
    for (int child = 1; child <= 2 * nodes; child++) {
      int target = Math.min(child, nodes);
      String code = child < nodes ? "" : codeOfRange.apply(child - nodes);
      if (!code.isEmpty()) {
        if (places.putIfAbsent(code, data.length()) == null) {
          data.append(bytes(0xe1) + text("country") + bytes(0xe1) + text("iso_code") + text(code));
        }
        target += SEPARATOR_BYTES + requireNonNull(places.get(code));
      }
      tree.append(threeBytes(target));
    }
    return (tree + bytes(new int[SEPARATOR_BYTES]) + data + description(nodes))
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  private static String description(int nodes) {
    return bytes(0xab, 0xcd, 0xef)
        + "MaxMind.com"
        + bytes(0xe9)
        + text("binary_format_major_version")
        + bytes(0xa1, 2)
        + text("binary_format_minor_version")
        + bytes(0xa0)
        + text("build_epoch")
        + bytes(0x01, 0x02, 1)
        + text("database_type")
        + text("test")
        + text("description")
        + bytes(0xe0)
        + text("languages")
        + bytes(0x00, 0x04)
        + text("ip_version")
        + bytes(0xa1, 4)
        + text("node_count")
        + bytes(0xc3)
        + threeBytes(nodes)
        + text("record_size")
        + bytes(0xa1, 24);
  }

  private static String text(String text) {
    return bytes(0x40 + text.length()) + text;
  }

  private static String threeBytes(int number) {
    return bytes(number >> 16, (number >> 8) & 0xff, number & 0xff);
  }

  /** A character for each byte. */
  private static String bytes(int... values) {
    return new String(values, 0, values.length);
  }
}
