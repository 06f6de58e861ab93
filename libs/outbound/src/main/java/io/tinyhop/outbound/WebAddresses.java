package io.tinyhop.outbound;

import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.destination.InvalidDestinationException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Set;
import java.util.regex.Pattern;

/** Browsers follow addresses with signs that Java's may not hold. This escapes those. */
public final class WebAddresses {
  private static final Pattern UNSAFE =
      Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]|%(?!\\p{XDigit}{2})");
  private static final Pattern NOT_PRINTABLE = Pattern.compile("[^!-~]");
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*+:");
  private static final Pattern WEB_SCHEME = Pattern.compile("(?i)https?:");
  private static final Pattern TWO_SLASHES = Pattern.compile("[/\\\\]{2}");
  private static final Pattern ORIGIN = Pattern.compile("[^:]++://[^/?]*+");

  private WebAddresses() {}

  /** Without its credentials and its fragment, which no request carries in its address. */
  public static URI of(String url) throws URISyntaxException {
    try {
      Destination destination = Destination.parse(withoutFragment(url), Set.of());
      String rest = ORIGIN.matcher(destination.location()).replaceFirst("");
      boolean usualPort = destination.port() == (destination.scheme().equals("https") ? 443 : 80);
      return new URI(
          destination.scheme()
              + "://"
              + destination.host()
              + (usualPort ? "" : ":" + destination.port())
              + (rest.startsWith("/") ? "" : "/")
              + escaped(rest, UNSAFE));
    } catch (InvalidDestinationException e) {
      throw new URISyntaxException(url, String.valueOf(e.getMessage()));
    }
  }

  /** Whether a Location leads to a page, and not to an app. */
  static boolean staysOnTheWeb(String location) {
    return !SCHEME.matcher(location).lookingAt() || WEB_SCHEME.matcher(location).lookingAt();
  }

  /** Each character of the Location is one byte of the header. */
  static URI resolve(URI base, String location) throws URISyntaxException {
    String ascii = escaped(withoutFragment(location), NOT_PRINTABLE);
    if (SCHEME.matcher(ascii).lookingAt()) {
      return of(ascii);
    } else if (TWO_SLASHES.matcher(ascii).lookingAt()) {
      return of(base.getScheme() + ":" + ascii);
    } else if (ascii.isEmpty()) {
      return base;
    }
    String origin = base.getScheme() + "://" + base.getRawAuthority();
    String path = base.getRawPath();
    if (ascii.startsWith("/") || ascii.startsWith("\\")) {
      return of(origin + ascii);
    } else if (ascii.startsWith("?")) {
      return of(origin + path + ascii);
    }
    return of(origin + path.substring(0, path.lastIndexOf('/') + 1) + ascii).normalize();
  }

  private static String withoutFragment(String url) {
    return url.split("#", 2)[0];
  }

  private static String escaped(String text, Pattern signs) {
    return signs.matcher(text).replaceAll(sign -> "%%%02X".formatted((int) sign.group().charAt(0)));
  }
}
