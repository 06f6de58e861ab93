package io.tinyhop.domains;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Whose a domain is, as its visitors are told. Every value is text.
 *
 * @param color as {@code #rrggbb}
 * @param contact a mail address, a web address or any other line
 */
public record Brand(
    String name,
    @Nullable String color,
    @Nullable String imprintUrl,
    @Nullable String privacyUrl,
    @Nullable String contact) {
  private static final int LIGHT_CARD = 0xffffff;
  private static final int DARK_CARD = 0x17201d;

  /** What WCAG asks of text. */
  private static final double LEAST_CONTRAST = 4.5;

  /** For links and buttons: its colour where that can be read, and else the text's. */
  public String accentOnLight() {
    return accentOn(LIGHT_CARD, "#15211d");
  }

  public String accentOnDark() {
    return accentOn(DARK_CARD, "#ebf2ef");
  }

  private String accentOn(int card, String otherwise) {
    if (color == null) {
      return otherwise;
    }
    double ratio = Contrast.of(HexFormat.fromHexDigits(color.substring(1)), card);
    return Math.max(ratio, 1 / ratio) >= LEAST_CONTRAST ? color : otherwise;
  }
}
