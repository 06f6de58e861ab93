package io.tinyhop.links;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The codes that a path can mean, once mail and chat have had their way with it. Visits, the checks
 * of aliases and moderation all read an address by this.
 */
public final class Spellings {
  /** An alias of 100 four-byte letters, percent-encoded, and some punctuation. */
  private static final int LONGEST_PATH = 1300;

  /** Each guess can cost a lookup. */
  private static final int MOST_GUESSES = 4;

  private static final String PUNCTUATION = "/.,;:!?)]}>'\"*_~ \u00a0…’”»。、，！？）」";

  /** Also as a server reads it that takes a backslash for a slash, or drops ";parameters". */
  private static final Pattern DOT_SEGMENT =
      Pattern.compile("(?:^|[/\\\\])\\.{1,2}(?:[/\\\\;]|\\z)");

  private Spellings() {}

  /**
   * One way to read a path.
   *
   * @param rest what follows the code, as it was sent. Null where the code is the whole path.
   */
  public record Reading(String code, @Nullable String rest) {
    /** Whether the link that has the code takes the visit. */
    public boolean fits(LinkTerms terms) {
      return rest == null || terms.forwardsPath();
    }
  }

  /** A path means the link of the first reading that fits. */
  public static List<Reading> of(String encoded) {
    List<Reading> readings = new ArrayList<>();
    wholeCodesOf(encoded).forEach(code -> readings.add(new Reading(code, null)));
    readings.addAll(prefixesOf(encoded));
    return readings;
  }

  /** A code as a path, in ASCII. */
  public static String encoded(String code) {
    return URLEncoder.encode(code, UTF_8).replace("%7E", "~").replace("%2F", "/");
  }

  /** The exact code first, then with less and less punctuation at its end. */
  private static List<String> wholeCodesOf(String encoded) {
    String code = encoded.length() > LONGEST_PATH ? "" : decoded(encoded);
    List<String> guesses = new ArrayList<>();
    int end = code.length();
    for (; end > 0 && PUNCTUATION.indexOf(code.charAt(end - 1)) >= 0; end--) {
      if (LinkKeys.PUNCTUATION_IN_CODES.indexOf(code.charAt(end - 1)) >= 0
          && guesses.size() < MOST_GUESSES - 1) {
        guesses.add(code.substring(0, end));
      }
    }
    guesses.add(code.substring(0, end));
    guesses.removeIf(
        guess ->
            guess.isEmpty()
                || guess.chars().filter(c -> c == '/').count() >= LinkKeys.MOST_SEGMENTS);
    return guesses;
  }

  /**
   * The ways to read a path as a go-link, longest code first. None for a path that may not be
   * forwarded.
   */
  private static List<Reading> prefixesOf(String encoded) {
    List<Reading> prefixes = new ArrayList<>();
    int slash = encoded.indexOf('/');
    String whole = slash < 0 ? "" : decoded(encoded);
    if (whole.isEmpty() || LinkKeys.isReserved(whole) || DOT_SEGMENT.matcher(whole).find()) {
      return prefixes;
    }
    for (;
        slash > 0 && slash <= LONGEST_PATH && prefixes.size() < LinkKeys.MOST_SEGMENTS;
        slash = encoded.indexOf('/', slash + 1)) {
      prefixes.addFirst(
          new Reading(decoded(encoded.substring(0, slash)), encoded.substring(slash + 1)));
    }
    return prefixes;
  }

  /** The server reads a request line and its headers as one character a byte. */
  public static String asUtf8(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  private static String decoded(String encoded) {
    try {
      String bytes = URLDecoder.decode(encoded.replace("+", "%2B"), ISO_8859_1);
      return Normalizer.normalize(asUtf8(bytes), Normalizer.Form.NFC);
    } catch (IllegalArgumentException brokenEscape) {
      return "";
    }
  }
}
