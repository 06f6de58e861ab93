package io.tinyhop.link.parts.addresses;

import io.tinyhop.domains.CodeAlphabet;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.stores.Digests;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.types.ObjectId;

/** The form of generated codes. The usual one, nine base-62 digits, has 53 bits. */
public record Codes(int length, CodeAlphabet alphabet) {
  public static final int SHORTEST = 4;
  public static final int LONGEST = 16;

  /** How many codes of one length a request tries. */
  public static final int CANDIDATES = 4;

  /** With fewer codes than this, a domain can come to have a good part of them. */
  private static final double PLENTY = 0x1p40;

  /** For a deleted link that steps aside. Nobody types these, and they must not run short. */
  public static final Codes ASIDE = new Codes(9, CodeAlphabet.BASE62);

  private static final int LENGTHS_OF_SHORT_CODES = 4;
  private static final int LAST_PLACE = 19;
  private static final SecureRandom RANDOM = new SecureRandom();

  public Codes {
    if (length < SHORTEST || length > LONGEST) {
      throw Problem.invalid("codeLength", "must be from " + SHORTEST + " to " + LONGEST);
    }
  }

  public static CodeAlphabet alphabetNamed(String name) {
    return Stream.of(CodeAlphabet.values())
        .filter(known -> known.label().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(() -> Problem.invalid("codeAlphabet", "must be base62 or readable"));
  }

  public boolean canRunShort() {
    return Math.pow(alphabet.digits().length(), length) < PLENTY;
  }

  /**
   * How many digests a plain request tries before it takes a random code. Later ones give longer
   * codes.
   */
  public int attempts() {
    return canRunShort() ? CANDIDATES * LENGTHS_OF_SHORT_CODES : CANDIDATES;
  }

  /**
   * MD5 only spreads the codes. A collision is found by the insert, and costs another try.
   *
   * @param variant 0 for a plain request
   */
  public String candidate(ObjectId owner, LinkTerms terms, int variant, int attempt) {
    // No destination holds a line feed, so no two requests give the same text.
    String text =
        terms.url()
            + owner.toHexString()
            + (terms.isPrivate() ? "\nprivate" : "")
            + terms.viewers().stream()
                .map(viewer -> " " + viewer.toHexString())
                .collect(Collectors.joining())
            + (variant + attempt == 0 ? "" : "\n" + (variant + attempt));
    return of(new BigInteger(1, Digests.of("MD5", text)), attempt);
  }

  public String random(int attempt) {
    return of(new BigInteger(128, RANDOM), attempt);
  }

  /** The last digit is from a place of its own, as in every code that has been handed out. */
  private String of(BigInteger number, int attempt) {
    String digits = alphabet.digits();
    BigInteger base = BigInteger.valueOf(digits.length());
    int grown = length + (canRunShort() ? attempt / CANDIDATES : 0);
    var code = new StringBuilder();
    for (int place = 0; place < grown; place++) {
      code.append(
          digits.charAt(
              number
                  .divide(base.pow(place == grown - 1 ? LAST_PLACE : place))
                  .mod(base)
                  .intValue()));
    }
    return LinkKeys.isReservedWord(code.toString())
        ? digits.charAt(0) + code.substring(1)
        : code.toString();
  }
}
