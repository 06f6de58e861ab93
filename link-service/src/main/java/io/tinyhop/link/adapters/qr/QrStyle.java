package io.tinyhop.link.adapters.qr;

import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import io.tinyhop.api.Parameters;
import io.tinyhop.domains.Contrast;
import io.tinyhop.service.problems.Problem;
import java.awt.Color;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a QR code is drawn. It refuses what would not scan.
 *
 * @param margin in modules
 */
record QrStyle(Color color, Color background, int margin, ErrorCorrectionLevel level) {
  private static final int USUAL_MARGIN = 4;
  private static final int WIDEST_MARGIN = 16;

  /** As WCAG works it out, and asks of graphics. */
  private static final double LEAST_CONTRAST = 3;

  QrStyle {
    if (Contrast.of(color.getRGB(), background.getRGB()) < LEAST_CONTRAST) {
      throw Problem.invalid(
          "color", "must be much darker than the background, or the code will not scan");
    }
  }

  static QrStyle parse(
      @Nullable String color,
      @Nullable String background,
      @Nullable String margin,
      @Nullable String level,
      boolean withLogo) {
    String name = Parameters.given(level).orElse(withLogo ? "H" : "M").toUpperCase(Locale.ROOT);
    if (!name.matches(withLogo ? "[QH]" : "[LMQH]")) {
      throw Problem.invalid(
          "level",
          withLogo
              ? "must be Q or H with a logo, which hides a part of the code"
              : "must be L, M, Q or H");
    }
    return new QrStyle(
        colorOf("color", color, Color.BLACK),
        colorOf("background", background, Color.WHITE),
        Parameters.number("margin", margin, 0, WIDEST_MARGIN).orElse(USUAL_MARGIN),
        ErrorCorrectionLevel.valueOf(name));
  }

  /** Whoever asks for less than the standard's quiet zone frames the code themselves. */
  boolean hasNarrowMargin() {
    return margin < USUAL_MARGIN;
  }

  private static Color colorOf(String name, @Nullable String typed, Color usual) {
    return Parameters.given(typed)
        .map(
            text -> {
              if (!text.matches("#?\\p{XDigit}{6}")) {
                throw Problem.invalid(name, "must be six hex digits, such as 1a2b3c");
              }
              return new Color(HexFormat.fromHexDigits(text.replace("#", "")));
            })
        .orElse(usual);
  }
}
