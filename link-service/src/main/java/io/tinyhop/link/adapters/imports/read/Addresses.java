package io.tinyhop.link.adapters.imports.read;

import com.google.common.net.InternetDomainName;
import io.tinyhop.api.Parameters;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a cell's text looks like, for finding out what its column means. */
final class Addresses {
  private static final Pattern WHOLE = Pattern.compile("(?i)(https?://|www\\.)\\S+");
  private static final Pattern BARE =
      Pattern.compile("([\\p{L}\\p{N}.-]{3,253}+)(?::\\d{1,5})?([/?#]\\S*)?");
  private static final Pattern SHORT =
      Pattern.compile(
          "(?i)(?:https?://)?([\\p{L}\\p{N}.-]++)(?::\\d{1,5})?/[\\p{L}\\p{N}_~-]{1,100}/?");
  private static final Set<String> SHORTENERS =
      Set.of(
          "bit.ly",
          "j.mp",
          "tinyurl.com",
          "t.co",
          "dub.sh",
          "kutt.it",
          "ow.ly",
          "rebrand.ly",
          "is.gd",
          "goo.gl",
          "buff.ly",
          "cutt.ly",
          "rb.gy",
          "t.ly");

  private Addresses() {}

  static boolean isOne(String cell) {
    return isFull(cell) || isBare(cell, false);
  }

  /** With a scheme or a path, and so no mere name of a site. */
  static boolean isFull(String cell) {
    return WHOLE.matcher(cell).matches() || isBare(cell, true);
  }

  static boolean startsWithOne(String cell) {
    return WHOLE.matcher(cell).lookingAt();
  }

  private static boolean isBare(String cell, boolean withPath) {
    Matcher address = BARE.matcher(cell);
    if (!address.matches()
        || (address.group(2) != null) != withPath
        || !InternetDomainName.isValid(address.group(1))) {
      return false;
    }
    InternetDomainName host = InternetDomainName.from(address.group(1));
    return withPath ? host.hasParent() : host.isUnderPublicSuffix();
  }

  /** Present for a host and one plain segment. */
  static Optional<String> hostOfShortLink(String cell) {
    Matcher link = SHORT.matcher(cell);
    return link.matches() && isFull(cell)
        ? Optional.of(link.group(1).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  static boolean isOfAShortener(String cell) {
    return hostOfShortLink(cell).filter(SHORTENERS::contains).isPresent();
  }

  /** Whether two texts differ only as a spreadsheet changes what is typed. */
  static boolean areAlike(String one, String other) {
    return bare(one).equals(bare(other));
  }

  private static String bare(String address) {
    return Parameters.decoded(address).replaceAll("(?i)^https?://|/$", "").toLowerCase(Locale.ROOT);
  }
}
