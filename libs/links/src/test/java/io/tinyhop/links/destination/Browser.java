package io.tinyhop.links.destination;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a browser makes of an ASCII Location header. It shares no code with the product and knows
 * neither IDNA nor numeric hosts, so a host that the product failed to convert shows as a mismatch.
 */
final class Browser {
  private static final Pattern ABSOLUTE =
      Pattern.compile(
          "(?i)(https?):/*(?:([^/?#:]*)(?::([^/?#]*))?@)?(\\[[^]]*]|[^/?#:]+)(?::(\\d*))?(/[^?#]*)?(\\?[^#]*)?(#.*)?");

  private Browser() {}

  /** The address reached from a short link at {@code baseScheme://s.example/code}. */
  static String follow(String location, String baseScheme) {
    String relative = "(?i)^(?:" + baseScheme + ":(?!//)|(?!https?:))/?";
    Matcher url = ABSOLUTE.matcher(location.replaceFirst(relative, baseScheme + "://s.example/"));
    if (!location.matches("[!-~]+") || !url.matches()) {
      throw new AssertionError("Not a usable Location: " + location);
    }
    String scheme = url.group(1).toLowerCase(Locale.ROOT);
    String user = escape(url.group(2), "\"<>^`{}:;=@[]|");
    String password = escape(url.group(3), "\"<>^`{}:;=@[]|");
    String credentials = password.isEmpty() ? user : user + ":" + password;
    int usualPort = scheme.equals("https") ? 443 : 80;
    int port =
        url.group(5) == null || url.group(5).isEmpty() ? usualPort : Integer.parseInt(url.group(5));
    return scheme
        + "://"
        + (credentials.isEmpty() ? "" : credentials + "@")
        + url.group(4).toLowerCase(Locale.ROOT)
        + (port == usualPort ? "" : ":" + port)
        + withoutDotSegments(escape(url.group(6), "\"<>^`{}"))
        + escape(url.group(7), "\"<>'")
        + escape(url.group(8), "\"<>`");
  }

  private static String withoutDotSegments(String path) {
    Deque<String> kept = new ArrayDeque<>();
    String[] segments = path.split("/", -1);
    for (int i = 1; i < segments.length; i++) {
      String dots = segments[i].replaceAll("(?i)%2e", ".");
      if (dots.equals("..")) {
        kept.pollLast();
      }
      if (!dots.equals(".") && !dots.equals("..")) {
        kept.add(segments[i]);
      } else if (i == segments.length - 1) {
        kept.add("");
      }
    }
    return "/" + String.join("/", kept);
  }

  private static String escape(String part, String characters) {
    String escaped = part == null ? "" : part;
    for (int i = 0; i < characters.length(); i++) {
      escaped =
          escaped.replace(
              characters.substring(i, i + 1), "%%%02X".formatted((int) characters.charAt(i)));
    }
    return escaped;
  }
}
