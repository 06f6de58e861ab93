package io.tinyhop.link.qr;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.EncodeHintType;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** A QR code with its quiet zone, black on white. */
final class QrCode {
  private static final byte[] PNG_SIGNATURE = HexFormat.of().parseHex("89504e470d0a1a0a");

  private final BitMatrix modules;

  QrCode(String text) {
    try {
      modules =
          new QRCodeWriter()
              .encode(
                  text,
                  BarcodeFormat.QR_CODE,
                  0,
                  0,
                  Map.of(EncodeHintType.ERROR_CORRECTION, ErrorCorrectionLevel.M));
    } catch (WriterException e) {
      throw new IllegalArgumentException("Too long for a QR code", e);
    }
  }

  /** In modules, each of which needs at least a pixel. */
  int width() {
    return modules.getWidth();
  }

  byte[] svg(int size) {
    StringBuilder path = new StringBuilder();
    for (int y = 0; y < width(); y++) {
      for (int x = 0; x < width(); x++) {
        if (modules.get(x, y)) {
          path.append('M').append(x).append(' ').append(y).append("h1v1h-1z");
        }
      }
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%1$s" viewBox="0 0 %2$s %2$s" \
        shape-rendering="crispEdges"><rect width="%2$s" height="%2$s" fill="#fff"/>\
        <path fill="#000" d="%3$s"/></svg>
        """
        .formatted(size, width(), path)
        .getBytes(UTF_8);
  }

  /**
   * One bit a pixel. Modules are whole pixels wide, and what is left over widens the quiet zone.
   * ImageIO would need the desktop's native libraries, which a server's runtime may lack.
   */
  byte[] png(int size) throws IOException {
    int scale = size / width();
    int margin = (size - scale * width()) / 2;
    var pixels = new ByteArrayOutputStream();
    try (var rows = new DeflaterOutputStream(pixels)) {
      for (int y = 0; y < size; y++) {
        byte[] row = new byte[1 + (size + 7) / 8]; // The first byte says that it is not filtered.
        for (int x = 0; x < size; x++) {
          if (!isDark(Math.floorDiv(x - margin, scale), Math.floorDiv(y - margin, scale))) {
            row[1 + x / 8] |= (byte) (0x80 >> (x % 8));
          }
        }
        rows.write(row);
      }
    }
    var file = new ByteArrayOutputStream();
    file.writeBytes(PNG_SIGNATURE);
    file.writeBytes(
        chunk("IHDR", ByteBuffer.allocate(13).putInt(size).putInt(size).put((byte) 1).array()));
    file.writeBytes(chunk("IDAT", pixels.toByteArray()));
    file.writeBytes(chunk("IEND", new byte[0]));
    return file.toByteArray();
  }

  private boolean isDark(int x, int y) {
    return x >= 0 && y >= 0 && x < width() && y < width() && modules.get(x, y);
  }

  private static byte[] chunk(String type, byte[] data) {
    var chunk =
        ByteBuffer.allocate(12 + data.length)
            .putInt(data.length)
            .put(type.getBytes(US_ASCII))
            .put(data);
    var checksum = new CRC32();
    checksum.update(chunk.array(), 4, 4 + data.length);
    return chunk.putInt((int) checksum.getValue()).array();
  }
}
