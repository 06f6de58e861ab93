package io.tinyhop.link.adapters.imports.read;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads a file's rows in constant memory. Its start tells which kind of file it is. */
public final class Rows {
  private static final int HEAD = 1 << 16;
  private static final int ZIP = 0x504b0304;
  private static final int OLD_OFFICE = 0xd0cf11e0;
  private static final Pattern JSON = Pattern.compile("\\s*+(\\{\\s*+[\"}]|\\[\\s*+[\\[\\]{\"])");

  private static final Pattern SQL =
      Pattern.compile(
          "(?im)^(-- (MySQL dump|MariaDB dump|phpMyAdmin SQL Dump)|CREATE TABLE |INSERT INTO \\S+ *(\\(|VALUES))");

  private Rows() {}

  /** Unpacks a gzipped file in its place, and leaves any other as it is. */
  public static void gunzip(FileChannel file) throws IOException {
    Unpacker.gunzip(file);
  }

  public static void read(FileChannel file, Pass pass) throws IOException {
    var start = ByteBuffer.allocate(Integer.BYTES);
    file.read(start, 0);
    switch (start.getInt(0)) {
      case ZIP -> SheetRows.read(file, pass);
      case OLD_OFFICE ->
          throw new UnreadableFileException(
              0,
              "The file is an XLS workbook, or one with a password. Save it as XLSX with none, or as CSV.");
      // The parsers close what they have read to its end.
      default -> read(CloseShieldInputStream.wrap(Channels.newInputStream(file.position(0))), pass);
    }
  }

  public static void read(InputStream file, Pass pass) throws IOException {
    Charset charset = pass.hints().charset();
    try {
      var text = new BufferedReader(new InputStreamReader(file, charset.newDecoder()));
      String head = headOf(text);
      var metered = new RowMeter(text);
      if (head.indexOf('\0') >= 0) {
        throw notText(charset);
      } else if (JSON.matcher(head).lookingAt()) {
        new JsonRows(metered, pass).read(head);
      } else if (head.stripLeading().startsWith("<?xml")
          || head.stripLeading().startsWith("<redirection")) {
        XmlRows.read(metered, pass);
      } else if (SQL.matcher(head).find()) {
        new SqlRows(text, pass).read();
      } else if (!head.isBlank()) {
        TableRows.read(metered, new Layouts(pass).of(head, head.length() < HEAD), pass.reader());
      }
    } catch (IOException | RuntimeException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof CharacterCodingException) {
          throw notText(charset);
        } else if (cause instanceof UnreadableFileException unreadable) {
          throw unreadable;
        }
      }
      throw e;
    }
  }

  /** Leaves the text at its start, past any byte-order mark. */
  private static String headOf(BufferedReader text) throws IOException {
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    text.mark(HEAD + 1);
    char[] head = new char[HEAD];
    int length = 0;
    for (int count = 0;
        count >= 0 && length < HEAD;
        count = text.read(head, length, HEAD - length)) {
      length += count;
    }
    text.reset();
    return new String(head, 0, length);
  }

  private static UnreadableFileException notText(Charset charset) {
    return new UnreadableFileException(
        0,
        "The file is not "
            + charset.name()
            + " text. Name its encoding, as in charset=windows-1252 or charset=UTF-16, or save it as CSV in UTF-8.");
  }
}
