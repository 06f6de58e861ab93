package io.tinyhop.link.parts.fields;

import io.tinyhop.links.LinkKeys;
import io.tinyhop.service.problems.Problem;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** Which codes an owner may choose. Letter case is kept. */
public final class Aliases {
  private static final String SEGMENT = "(?!\\.{1,2}(?:/|$))[\\p{L}\\p{M}\\p{N}_.~-]++";
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?=.{1,100}$)"
              + SEGMENT
              + "(?:/"
              + SEGMENT
              + "){0,"
              + (LinkKeys.MOST_SEGMENTS - 1)
              + "}");

  /** Characters that show as nothing, and would let one alias pass for another. */
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\u034F\\u115F\\u1160\\u3164\\uFFA0\\u180B-\\u180F\\uFE00-\\uFE0F\\x{E0100}-\\x{E01EF}]");

  private Aliases() {}

  /** Returns the alias in the composed Unicode form in which it is stored. */
  public static String checked(String typed) {
    String alias = Normalizer.normalize(typed, Normalizer.Form.NFC);
    if (LinkKeys.isReservedWord(alias) || LinkKeys.isReserved(alias)) {
      throw Problem.invalid("alias", "is reserved for Tinyhop's own use");
    } else if (!SHAPE.matcher(alias).matches() || INVISIBLE.matcher(alias).find()) {
      throw Problem.invalid(
          "alias",
          "must have 1 to 100 letters of any script, digits, or the signs _ - . ~, in up to 8 parts between slashes, none of them . or ..");
    }
    return alias;
  }
}
