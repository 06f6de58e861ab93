package io.tinyhop.clicklog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import io.tinyhop.visitors.Breakdown;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Clicks as JSON Lines in gzip. Such files can be joined end to end, and still read as one. */
final class LineFormat {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private static final SerializedString TIME_FIELD = new SerializedString("time");
  private static final SerializedString LINK = new SerializedString("link");
  private static final SerializedString DOMAIN = new SerializedString("domain");
  private static final SerializedString CODE = new SerializedString("code");
  private static final SerializedString BOT = new SerializedString("bot");
  private static final List<SerializedString> BREAKDOWNS =
      Breakdown.ALL.stream().map(breakdown -> new SerializedString(breakdown.label())).toList();

  /** From RFC 1952. */
  private static final int GZIP_HEADER_BYTES = 10;

  private static final int GZIP_FLAGS_AT = 3;
  private static final byte GZIP_HAS_COMMENT = 0x10;

  private LineFormat() {}

  /** Field by field, because every click of the installation passes through here. */
  static byte[] encode(List<LoggedClick> clicks) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator line =
        JSON.createGenerator(new Gzip(bytes, Deflater.BEST_SPEED))
            .setRootValueSeparator(new SerializedString("\n"))) {
      long formatted = Long.MIN_VALUE;
      String time = "";
      for (LoggedClick click : clicks) {
        if (click.timeMillis() != formatted) {
          formatted = click.timeMillis();
          time = TIME.format(Instant.ofEpochMilli(formatted));
        }
        write(line, time, click);
      }
      line.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static List<LogLine> decode(byte[] bytes) {
    try (MappingIterator<JsonNode> lines =
        JSON.readerFor(JsonNode.class)
            .readValues(new GZIPInputStream(new ByteArrayInputStream(bytes), 8192))) {
      return Streams.stream(lines).map(LineFormat::read).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A part without some of its lines, or empty where it has none of them. It keeps its length, so
   * the other parts of its object keep their places.
   */
  static Optional<byte[]> without(byte[] part, Predicate<LogLine> isErased) {
    try (var zipped = new GZIPInputStream(new ByteArrayInputStream(part))) {
      byte[] all = zipped.readAllBytes();
      var left = new ByteArrayOutputStream();
      for (String line : new String(all, UTF_8).split("(?<=\n)", -1)) {
        if (line.isEmpty() || !isErased.test(read(JSON.readTree(line)))) {
          left.writeBytes(line.getBytes(UTF_8));
        }
      }
      return left.size() == all.length
          ? Optional.empty()
          : Optional.of(zippedTo(part.length, left.toByteArray()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A comment in the header takes up the room. Fewer lines need less, though not at every level.
   */
  private static byte[] zippedTo(int length, byte[] lines) throws IOException {
    for (int level = Deflater.BEST_COMPRESSION; level >= Deflater.BEST_SPEED; level--) {
      var bytes = new ByteArrayOutputStream();
      try (var gzip = new Gzip(bytes, level)) {
        gzip.write(lines);
      }
      byte[] zipped = bytes.toByteArray();
      int room = length - zipped.length;
      if (room == 0) {
        return zipped;
      } else if (room > 0) {
        zipped[GZIP_FLAGS_AT] = GZIP_HAS_COMMENT;
        return ByteBuffer.allocate(length)
            .put(zipped, 0, GZIP_HEADER_BYTES)
            .put(" ".repeat(room - 1).getBytes(UTF_8))
            .put((byte) 0)
            .put(zipped, GZIP_HEADER_BYTES, zipped.length - GZIP_HEADER_BYTES)
            .array();
      }
    }
    throw new IOException("A part takes more room without its erased clicks");
  }

  private static LogLine read(JsonNode line) {
    return new LogLine(
        Instant.parse(line.path("time").asText()),
        line.path("link").asText(),
        line.path("domain").asText(),
        line.path("code").asText(),
        new Visitor(
            line.path("bot").asBoolean(),
            Breakdown.ALL.stream()
                .map(breakdown -> line.path(breakdown.label()).asText())
                .toList()));
  }

  private static void write(JsonGenerator line, String time, LoggedClick click) throws IOException {
    int slash = click.address().indexOf('/');
    Visitor visitor = click.visitor();
    line.writeStartObject();
    write(line, TIME_FIELD, time);
    write(line, LINK, click.link().toHexString());
    // The default domain is marked only before a code that has a slash of its own.
    write(
        line,
        DOMAIN,
        click.address().startsWith("_/") ? "" : click.address().substring(0, Math.max(0, slash)));
    write(line, CODE, click.address().substring(slash + 1));
    line.writeFieldName(BOT);
    line.writeBoolean(visitor.bot());
    for (int place = 0; place < BREAKDOWNS.size(); place++) {
      if (!visitor.names().get(place).isEmpty()) {
        write(line, BREAKDOWNS.get(place), visitor.names().get(place));
      }
    }
    line.writeEndObject();
  }

  private static void write(JsonGenerator line, SerializedString name, String value)
      throws IOException {
    line.writeFieldName(name);
    line.writeString(value);
  }

  private static final class Gzip extends GZIPOutputStream {
    Gzip(OutputStream out, int level) throws IOException {
      super(out, 8192);
      def.setLevel(level);
    }
  }
}
