package io.tinyhop.links;

import io.tinyhop.domains.Domains;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.bson.types.ObjectId;

/** A link's {@code _id}: its domain and its code in one string. */
public final class LinkKeys {
  public static final String DEFAULT_DOMAIN = Domains.DEFAULT;

  /** What a code may end with, and a visit is also tried without. */
  public static final String PUNCTUATION_IN_CODES = "._~";

  static final String RETIRED = "~retired";

  public static final int MOST_SEGMENTS = 8;

  /** Where Tinyhop's own routes are, and those of the APIs that it stands in for. */
  private static final Pattern RESERVED_START =
      Pattern.compile("(?i)(?:api|app|q|\\.well-known)/|rest/(?:v\\d|health)");

  /**
   * Paths of Tinyhop's own, words that follow a route's fixed part, and files that clients ask for.
   */
  private static final Set<String> RESERVED_WORDS =
      Set.of(
          "api",
          "app",
          "q",
          "bulk",
          "create",
          "userlinks",
          "favicon.ico",
          "robots.txt",
          ".well-known",
          ".",
          "..");

  private LinkKeys() {}

  public static boolean isReservedWord(String code) {
    return RESERVED_WORDS.contains(code.toLowerCase(Locale.ROOT));
  }

  public static boolean isReserved(String path) {
    return RESERVED_START.matcher(path).lookingAt();
  }

  /** On a domain that ignores case, a code is stored and looked for in lower case. */
  public static String of(Domains.Domain domain, String code) {
    return of(domain.name(), domain.ignoresCase() ? code.toLowerCase(Locale.ROOT) : code);
  }

  public static String of(String domain, String code) {
    return domain + "/" + code;
  }

  public static String of(String code) {
    return of(DEFAULT_DOMAIN, code);
  }

  /**
   * Where releases 1 and 2 left an ended link for the purge, once its code was in use again. No
   * request maps to it.
   */
  static String retired(ObjectId link) {
    return of(RETIRED, link.toHexString());
  }

  public static String domainOf(String key) {
    return key.substring(0, key.indexOf('/'));
  }

  public static String codeOf(String key) {
    return key.substring(key.indexOf('/') + 1);
  }

  /**
   * How clicks name a link: its key, less the default domain's marker unless the code has a slash.
   */
  public static String addressOf(String key) {
    return domainOf(key).equals(DEFAULT_DOMAIN) && key.lastIndexOf('/') == DEFAULT_DOMAIN.length()
        ? codeOf(key)
        : key;
  }

  public static String ofAddress(String address) {
    return address.contains("/") ? address : of(address);
  }
}
