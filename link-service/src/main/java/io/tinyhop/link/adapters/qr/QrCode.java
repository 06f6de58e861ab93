package io.tinyhop.link.adapters.qr;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.EncodeHintType;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import io.tinyhop.link.adapters.formats.pictures.Pictures;
import io.tinyhop.service.problems.Problem;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.bson.types.Binary;
import org.jspecify.annotations.Nullable;

/** A QR code with its quiet zone, and perhaps a logo in its middle. */
final class QrCode {
  private final BitMatrix modules;
  private final QrStyle style;
  private final @Nullable Binary logo;

  /** The side of the clearing for the logo, in modules. It hides a fifteenth of them at most. */
  private final int clearing;

  QrCode(String text, QrStyle style, @Nullable Binary logo) {
    this.style = style;
    this.logo = logo;
    try {
      modules =
          new QRCodeWriter()
              .encode(
                  text,
                  BarcodeFormat.QR_CODE,
                  0,
                  0,
                  Map.of(
                      EncodeHintType.ERROR_CORRECTION,
                      style.level(),
                      EncodeHintType.MARGIN,
                      style.margin()));
    } catch (WriterException e) {
      throw Problem.invalid("level", "is too high for so long a short link");
    }
    // Odd, as the code's own side is, so that it lies in the very middle.
    clearing = logo == null ? 0 : ((width() - 2 * style.margin()) / 4 - 1) | 1;
    if (logo != null) {
      IntStream.range(0, clearing * clearing)
          .forEach(
              n -> modules.unset(clearingStart() + n % clearing, clearingStart() + n / clearing));
    }
  }

  /** In modules, each of which needs at least a pixel. */
  int width() {
    return modules.getWidth();
  }

  byte[] svg(int size) {
    StringBuilder path = new StringBuilder();
    forEachDark((x, y) -> path.append('M').append(x).append(' ').append(y).append("h1v1h-1z"));
    String picture =
        logo == null
            ? ""
            : "<image x=\"%1$s.5\" y=\"%1$s.5\" width=\"%2$s\" height=\"%2$s\" href=\"data:image/png;base64,%3$s\"/>"
                .formatted(
                    clearingStart(),
                    clearing - 1,
                    Base64.getEncoder().encodeToString(logo.getData()));
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%1$s" viewBox="0 0 %2$s %2$s" \
        shape-rendering="crispEdges"><rect width="%2$s" height="%2$s" fill="%3$s"/>\
        <path fill="%4$s" d="%5$s"/>%6$s</svg>
        """
        .formatted(size, width(), hexOf(style.background()), hexOf(style.color()), path, picture)
        .getBytes(UTF_8);
  }

  byte[] png(int size) throws IOException {
    int[] edges = edgesIn(size);
    var twoColors =
        new IndexColorModel(
            1,
            2,
            new int[] {style.background().getRGB(), style.color().getRGB()},
            0,
            false,
            -1,
            DataBuffer.TYPE_BYTE);
    BufferedImage image =
        logo == null
            ? new BufferedImage(size, size, BufferedImage.TYPE_BYTE_BINARY, twoColors)
            : new BufferedImage(size, size, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D pen = image.createGraphics();
    pen.setColor(style.background());
    pen.fillRect(0, 0, size, size);
    pen.setColor(style.color());
    forEachDark(
        (x, y) ->
            pen.fillRect(edges[x], edges[y], edges[x + 1] - edges[x], edges[y + 1] - edges[y]));
    if (logo != null) {
      int corner = (edges[clearingStart()] + edges[clearingStart() + 1]) / 2;
      Pictures.fit(
          Pictures.read(logo.getData()),
          pen,
          corner,
          edges[clearingStart() + clearing - 1] - edges[clearingStart()]);
    }
    pen.dispose();
    return Pictures.png(image);
  }

  /**
   * The pixel at which each module starts, and the last one ends. Pixels that are left over widen
   * the quiet zone. A narrow one must stay as it is, so there they go to some of the modules,
   * unless that would double their width.
   */
  private int[] edgesIn(int size) {
    boolean fills = style.margin() == 0 || (style.hasNarrowMargin() && size >= 2 * width());
    int used = fills ? size : size - size % width();
    return IntStream.rangeClosed(0, width())
        .map(module -> (size - used) / 2 + Math.round((float) module * used / width()))
        .toArray();
  }

  private int clearingStart() {
    return (width() - clearing) / 2;
  }

  private void forEachDark(BiConsumer<Integer, Integer> visitor) {
    for (int y = 0; y < width(); y++) {
      for (int x = 0; x < width(); x++) {
        if (modules.get(x, y)) {
          visitor.accept(x, y);
        }
      }
    }
  }

  private static String hexOf(Color color) {
    return "#" + HexFormat.of().toHexDigits(color.getRGB(), 6);
  }
}
