package io.tinyhop.redirect.visit;

import java.util.HexFormat;

/** Adds a visit's query to a destination, after its own query and before its fragment. */
final class QueryForwarding {
  /** With the longest destination, this still fits the gateway's buffer for a reply's headers. */
  private static final int LONGEST = 12 * 1024;

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private QueryForwarding() {}

  static boolean isTooLong(String query) {
    return query.length() > LONGEST / 3 && encoded(query).length() > LONGEST;
  }

  static String append(String location, String query) {
    boolean web =
        location.regionMatches(true, 0, "https:", 0, 6)
            || location.regionMatches(true, 0, "http:", 0, 5);
    if (!web || query.isEmpty()) {
      return location;
    }
    int hash = location.indexOf('#');
    String start = hash < 0 ? location : location.substring(0, hash);
    int mark = start.indexOf('?');
    String joint = "&";
    if (mark < 0) {
      joint = "?";
    } else if (mark == start.length() - 1 || start.endsWith("&")) {
      joint = "";
    }
    return start + joint + encoded(query) + location.substring(start.length());
  }

  /** Each character is one byte of the request. Escapes that it already has stay as they are. */
  private static String encoded(String query) {
    StringBuilder safe = new StringBuilder(query.length());
    for (int i = 0; i < query.length(); i++) {
      char octet = query.charAt(i);
      if (octet <= ' ' || octet > '~' || octet == '#') {
        HEX.toHexDigits(safe.append('%'), (byte) octet);
      } else {
        safe.append(octet);
      }
    }
    return safe.toString();
  }
}
