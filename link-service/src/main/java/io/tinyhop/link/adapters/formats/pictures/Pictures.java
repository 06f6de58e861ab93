package io.tinyhop.link.adapters.formats.pictures;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Images in memory. Their size is checked before a pixel is unpacked. */
public final class Pictures {
  public static final int LONGEST_SIDE = 1024;

  private Pictures() {}

  /** Throws for anything but a PNG or a JPEG within the limit. */
  public static BufferedImage read(byte[] file) throws IOException {
    try (var input = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
      ImageReader reader = readers.hasNext() ? readers.next() : null;
      if (reader == null || !reader.getFormatName().matches("(?i)png|jpeg")) {
        throw new IOException("Neither PNG nor JPEG");
      }
      try {
        reader.setInput(input, true, true);
        if (Math.max(reader.getWidth(0), reader.getHeight(0)) > LONGEST_SIDE) {
          throw new IOException("Too many pixels");
        }
        return reader.read(0);
      } finally {
        reader.dispose();
      }
    }
  }

  /** Draws a picture in the middle of a square, as large as fits. */
  public static void fit(BufferedImage picture, Graphics2D pen, int corner, int side) {
    int longest = Math.max(picture.getWidth(), picture.getHeight());
    int width = picture.getWidth() * side / longest;
    int height = picture.getHeight() * side / longest;
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BICUBIC);
    pen.drawImage(
        picture, corner + (side - width) / 2, corner + (side - height) / 2, width, height, null);
  }

  public static byte[] png(BufferedImage image) throws IOException {
    var file = new ByteArrayOutputStream();
    try (var output = new MemoryCacheImageOutputStream(file)) {
      ImageIO.write(image, "png", output);
    }
    return file.toByteArray();
  }
}
