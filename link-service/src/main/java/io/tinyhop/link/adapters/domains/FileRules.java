package io.tinyhop.link.adapters.domains;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.link.adapters.formats.pictures.Pictures;
import io.tinyhop.service.problems.Problem;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;

/** Checks that an uploaded file is what its name says. */
final class FileRules {
  static final int MOST_BYTES = 256 * 1024;

  private static final int LOGO_SIDE = 400;
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Those of ICO and PNG. */
  private static final List<String> ICON_SIGNATURES = List.of("00000100", "89504e47");

  private FileRules() {}

  /** Returns what is to be stored. A logo is drawn anew, so that nothing but its pixels is kept. */
  static byte[] checked(DomainFile file, byte[] content) {
    if (content.length == 0 || content.length > MOST_BYTES) {
      throw Problem.invalid(file.label(), "must have 1 byte to 256 KB");
    }
    try {
      boolean fits =
          switch (file) {
            case ROBOTS ->
                !UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString().contains("\0");
            case ICON ->
                ICON_SIGNATURES.contains(
                    HexFormat.of().formatHex(content, 0, Math.min(4, content.length)));
            case APPLE -> JSON.readTree(content).isObject();
            case ANDROID -> JSON.readTree(content).isArray();
            case LOGO -> true;
          };
      if (fits) {
        return file == DomainFile.LOGO ? redrawn(Pictures.read(content)) : content;
      }
    } catch (IOException | RuntimeException unreadable) {
      throw refusalOf(file);
    }
    throw refusalOf(file);
  }

  private static byte[] redrawn(BufferedImage logo) throws IOException {
    var square = new BufferedImage(LOGO_SIDE, LOGO_SIDE, BufferedImage.TYPE_INT_ARGB);
    Graphics2D pen = square.createGraphics();
    Pictures.fit(logo, pen, 0, LOGO_SIDE);
    pen.dispose();
    return Pictures.png(square);
  }

  private static Problem refusalOf(DomainFile file) {
    return Problem.invalid(
        file.label(),
        "must be "
            + switch (file) {
              case ROBOTS -> "text in UTF-8";
              case ICON -> "an ICO or a PNG image";
              case APPLE -> "a JSON object";
              case ANDROID -> "a JSON array";
              case LOGO ->
                  "a PNG or a JPEG image of at most " + Pictures.LONGEST_SIDE + " pixels a side";
            });
  }
}
