package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The WHATWG serialisation of an absolute ASCII URL: what a browser makes of a {@code Location}. It
 * shares no code with the product, and leaves hosts in any but their plain form to fail a test.
 */
final class BrowserReading {
  private static final Pattern URL =
      Pattern.compile(
          "(?i)(?<scheme>https?)://(?:(?<user>[^:/?#]*)(?::(?<password>[^/?#]*))?@)?"
              + "(?<host>\\[[^]]+]|[^:/?#]+)(?::(?<port>\\d+)?)?"
              + "(?:/(?<path>[^?#]*))?(?<query>\\?[^#]*)?(?<fragment>#.*)?");
  private static final String ESCAPED_IN_PATH = " \"<>^`{}";
  private static final String ESCAPED_IN_CREDENTIALS = ESCAPED_IN_PATH + ":;=@[]|";

  private BrowserReading() {}

  static String of(String location) {
    Matcher url = URL.matcher(location);
    assertThat(url.matches()).as("%s is an absolute http(s) URL", location).isTrue();
    String scheme = part(url, "scheme").toLowerCase(Locale.ROOT);
    String password = escape(part(url, "password"), ESCAPED_IN_CREDENTIALS);
    String credentials =
        escape(part(url, "user"), ESCAPED_IN_CREDENTIALS)
            + (password.isEmpty() ? "" : ":" + password);
    int defaultPort = scheme.equals("https") ? 443 : 80;
    int port = url.group("port") == null ? defaultPort : Integer.parseInt(url.group("port"));
    return scheme
        + "://"
        + (credentials.isEmpty() ? "" : credentials + "@")
        + part(url, "host").toLowerCase(Locale.ROOT)
        + (port == defaultPort ? "" : ":" + port)
        + escape(withoutDotSegments(part(url, "path")), ESCAPED_IN_PATH)
        + escape(part(url, "query"), " \"<>'")
        + escape(part(url, "fragment"), " \"<>`");
  }

  private static String withoutDotSegments(String path) {
    var kept = new ArrayDeque<String>();
    boolean endsInDots = false;
    for (String segment : path.split("/", -1)) {
      String dots = segment.replaceAll("(?i)%2e", ".");
      endsInDots = dots.equals(".") || dots.equals("..");
      if (dots.equals("..")) {
        kept.pollLast();
      } else if (!endsInDots) {
        kept.addLast(segment);
      }
    }
    if (endsInDots) {
      kept.addLast("");
    }
    return "/" + String.join("/", kept);
  }

  private static String escape(String text, String characters) {
    return text.chars()
        .mapToObj(c -> characters.indexOf(c) < 0 ? Character.toString(c) : "%%%02X".formatted(c))
        .collect(Collectors.joining());
  }

  private static String part(Matcher url, String name) {
    return url.group(name) == null ? "" : url.group(name);
  }
}
