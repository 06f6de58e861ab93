package io.tinyhop.links.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a link leads.
 *
 * @param url as typed, less outer white space, with {@code https://} added if it had no scheme
 * @param location the same URL in ASCII, absolute whatever base it is resolved against
 * @param scheme in lower case
 * @param host as {@link #canonicalHost} gives it; null unless the scheme is http or https
 * @param port the one a browser would connect to; -1 unless the scheme is http or https
 */
public record Destination(
    String url, String location, String scheme, @Nullable String host, int port) {
  /** The most UTF-8 bytes in {@link #url}. */
  public static final int MAX_BYTES = 16_384;

  /** The most characters in {@link #location}. The gateway's buffers are sized for it. */
  public static final int MAX_LOCATION_LENGTH = 3 * MAX_BYTES;

  /** These run code or read local data in the visitor's browser, so no setting allows them. */
  private static final Set<String> UNSAFE_SCHEMES =
      Set.of("javascript", "data", "file", "vbscript", "blob");

  private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*+):");

  /** Tells {@code example.com:8080} and {@code wiki:8080/x} from {@code tel:112}. */
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?i)(?:localhost|[^:.]++\\.[^:]*+):\\d++(?:[/?#]|\\z)|[^:]++:\\d++/");

  /**
   * Checks what a user typed.
   *
   * @param extraSchemes those allowed besides http and https, in any letter case
   * @throws InvalidDestinationException if it cannot be a destination
   */
  public static Destination parse(String typed, Set<String> extraSchemes) {
    String url = stripWhiteSpace(typed);
    checkText(url);
    Destination destination = read(url, extraSchemes);
    if (destination.location.length() > MAX_LOCATION_LENGTH) {
      throw new InvalidDestinationException(
          "Once encoded, the URL is longer than the limit of " + MAX_LOCATION_LENGTH + " bytes.");
    }
    return destination;
  }

  /**
   * A host as a browser reads it: lower-case ASCII, IPv4 as four decimals, IPv6 compressed and in
   * brackets. A name keeps its trailing dot.
   *
   * @throws InvalidDestinationException if a browser would refuse it, or DNS could not hold it
   */
  public static String canonicalHost(String host) {
    return Hosts.canonical(host);
  }

  /** The canonical host of a {@link #url}, if it is an http(s) one. */
  public static Optional<String> hostOf(String url) {
    boolean isWeb =
        url.regionMatches(true, 0, "http:", 0, 5) || url.regionMatches(true, 0, "https:", 0, 6);
    return isWeb ? Optional.of(Hosts.canonical(WebUrl.split(url).host())) : Optional.empty();
  }

  private static Destination read(String url, Set<String> extraSchemes) {
    Matcher prefix = SCHEME.matcher(url);
    if (!prefix.lookingAt()) {
      return withHttpsAdded(url);
    }
    String scheme = prefix.group(1).toLowerCase(Locale.ROOT);
    if (scheme.equals("http") || scheme.equals("https")) {
      return WebUrl.split(url).toDestination();
    }
    if (UNSAFE_SCHEMES.contains(scheme)) {
      throw new InvalidDestinationException("Links to " + scheme + ": URLs are never allowed.");
    }
    if (extraSchemes.stream().anyMatch(scheme::equalsIgnoreCase)) {
      if (prefix.end() == url.length()) {
        throw new InvalidDestinationException("The URL has nothing after its scheme.");
      }
      return new Destination(url, PercentEncoding.toAscii(url), scheme, null, -1);
    }
    if (HOST_AND_PORT.matcher(url).lookingAt()) {
      return withHttpsAdded(url);
    }
    throw new InvalidDestinationException(
        "The scheme %.40s: is not allowed here. Use http:// or https://.".formatted(scheme));
  }

  private static Destination withHttpsAdded(String typed) {
    String url = (typed.startsWith("//") ? "https:" : "https://") + typed;
    // The limit holds for what is stored, so that a stored URL can always be shortened again.
    checkText(url);
    WebUrl parts = WebUrl.split(url);
    if (!parts.plainlyNamesASite()) {
      throw new InvalidDestinationException(
          "This does not look like a URL. Write it in full, as in https://example.com/page.");
    }
    return parts.toDestination();
  }

  private static void checkText(String url) {
    if (url.isEmpty()) {
      throw new InvalidDestinationException("The URL is empty.");
    }
    if (url.length() > MAX_BYTES || url.getBytes(UTF_8).length > MAX_BYTES) {
      throw new InvalidDestinationException(
          "The URL is longer than the limit of " + MAX_BYTES + " bytes.");
    }
    if (url.chars().anyMatch(Character::isISOControl)) {
      throw new InvalidDestinationException(
          "The URL contains a control character, such as a tab or a line break.");
    }
    if (!UTF_8.newEncoder().canEncode(url)) {
      throw new InvalidDestinationException(
          "The URL is not valid Unicode: it contains an unpaired surrogate.");
    }
  }

  /** Unlike {@link String#strip}, this takes no-break spaces and leaves U+001C to U+001F. */
  private static String stripWhiteSpace(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && UCharacter.isUWhiteSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && UCharacter.isUWhiteSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }
}
