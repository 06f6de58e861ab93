package io.tinyhop.links.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.IDNA;
import com.ibm.icu.util.ICUInputTooLongException;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The host parser of the WHATWG URL standard, with the length limit of DNS added. */
final class Hosts {
  private static final int MAX_NAME_LENGTH = 253;

  /** Normalising is quadratic in a run of combining marks, so hopeless names are refused first. */
  private static final int MAX_UNMAPPED_LENGTH = 4 * MAX_NAME_LENGTH;

  private static final IDNA UTS_46 =
      IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);

  /** ICU always makes these checks; browsers do not. */
  private static final Set<IDNA.Error> TOLERATED =
      Set.of(
          IDNA.Error.EMPTY_LABEL,
          IDNA.Error.LABEL_TOO_LONG,
          IDNA.Error.DOMAIN_NAME_TOO_LONG,
          IDNA.Error.LEADING_HYPHEN,
          IDNA.Error.TRAILING_HYPHEN,
          IDNA.Error.HYPHEN_3_4);

  private static final Pattern FORBIDDEN = Pattern.compile("[\\p{Cntrl} #%/:<>?@\\[\\\\\\]^|]");

  private Hosts() {}

  static String canonical(String host) {
    if (host.startsWith("[") && host.endsWith("]")) {
      return "[" + Ipv6.canonical(host.substring(1, host.length() - 1)) + "]";
    }
    String name = toAscii(percentDecode(host));
    if (name.isEmpty()) {
      throw new InvalidDestinationException("The URL has no host.");
    }
    if (FORBIDDEN.matcher(name).find()) {
      throw forbiddenCharacter();
    }
    String undotted = name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
    if (undotted.length() > MAX_NAME_LENGTH) {
      throw tooLong();
    }
    return Ipv4.endsInNumber(undotted) ? Ipv4.canonical(undotted) : name;
  }

  private static String percentDecode(String host) {
    try {
      return URLDecoder.decode(host.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException barePercentSign) {
      throw forbiddenCharacter();
    }
  }

  private static String toAscii(String name) {
    // The standard lets an ASCII name through even when an "xn--" label in it is not valid.
    if (name.chars().allMatch(c -> c < 0x80)) {
      return name.toLowerCase(Locale.ROOT);
    }
    if (name.length() > MAX_UNMAPPED_LENGTH) {
      throw tooLong();
    }
    IDNA.Info info = new IDNA.Info();
    StringBuilder ascii = new StringBuilder();
    try {
      UTS_46.nameToASCII(name, ascii, info);
    } catch (ICUInputTooLongException e) {
      throw tooLong();
    }
    if (!TOLERATED.containsAll(info.getErrors())) {
      throw new InvalidDestinationException("The host is not a valid international domain name.");
    }
    return ascii.toString();
  }

  private static InvalidDestinationException forbiddenCharacter() {
    return new InvalidDestinationException(
        "The host contains a character that no host may have, such as a space.");
  }

  private static InvalidDestinationException tooLong() {
    return new InvalidDestinationException(
        "The host is longer than the limit of " + MAX_NAME_LENGTH + " characters.");
  }
}
