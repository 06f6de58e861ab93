package io.tinyhop.links.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** The least encoding that lets a URL travel in a header. Existing escapes stay as they are. */
final class PercentEncoding {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private PercentEncoding() {}

  static String toAscii(String text) {
    StringBuilder ascii = new StringBuilder(text.length());
    for (byte octet : text.getBytes(UTF_8)) {
      // Bytes are signed, so those outside ASCII are below the space too.
      if (octet <= ' ') {
        HEX.toHexDigits(ascii.append('%'), octet);
      } else {
        ascii.append((char) octet);
      }
    }
    return ascii.toString();
  }
}
