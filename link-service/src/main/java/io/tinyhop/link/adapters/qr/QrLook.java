package io.tinyhop.link.adapters.qr;

import io.tinyhop.api.Parameters;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.DomainFiles;
import io.tinyhop.service.problems.Problem;
import java.io.IOException;
import org.bson.types.Binary;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The parameters that say how QR codes are drawn. */
public class QrLook {
  private static final int SMALLEST = 64;
  private static final int DEFAULT_SIZE = 512;
  static final int LARGEST = 4096;

  /** A logo needs three bytes for each pixel, where two colours need a bit. */
  private static final int LARGEST_WITH_LOGO = 2048;

  @RestQuery @Nullable String size;
  @RestQuery @Nullable String color;
  @RestQuery @Nullable String background;
  @RestQuery @Nullable String margin;
  @RestQuery @Nullable String level;
  @RestQuery @Nullable String logo;

  /** Null unless a logo is asked for. */
  @Nullable Binary logoOf(String domain, DomainFiles files) {
    return Parameters.flag("logo", logo)
        ? files
            .read(domain, DomainFile.LOGO)
            .orElseThrow(
                () ->
                    Problem.invalid(
                        "logo", "has not been set for this link's domain. An admin can upload one"))
        : null;
  }

  byte[] draw(String shortUrl, @Nullable Binary picture, boolean asPng, int largest)
      throws IOException {
    var qr =
        new QrCode(
            shortUrl, QrStyle.parse(color, background, margin, level, picture != null), picture);
    int pixels =
        Parameters.number(
                "size",
                size,
                Math.max(SMALLEST, qr.width()),
                picture == null ? largest : Math.min(largest, LARGEST_WITH_LOGO))
            .orElse(DEFAULT_SIZE);
    return asPng ? qr.png(pixels) : qr.svg(pixels);
  }

  static boolean isPng(String parameter, @Nullable String format) {
    return switch (Parameters.given(format).orElse("svg")) {
      case "svg" -> false;
      case "png" -> true;
      default -> throw Problem.invalid(parameter, "must be svg or png");
    };
  }
}
