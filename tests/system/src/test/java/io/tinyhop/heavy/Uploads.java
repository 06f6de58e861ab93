package io.tinyhop.heavy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Files to import that are small beside what a careless reader would make of them. */
final class Uploads {
  private static final String HEADER = "<row><c t=\"str\"><v>url</v></c></row>";

  private Uploads() {}

  static Map<String, Supplier<byte[]>> byName() {
    Map<String, Supplier<byte[]>> files = new LinkedHashMap<>();
    files.put(
        "a sheet whose cells share one text",
        () -> workbook(1, "字".repeat(2001), ("<row>" + sharing(500) + "</row>").repeat(50)));
    files.put(
        "many sheets with long headers",
        () -> workbook(30, "字".repeat(2000), HEADER.replace("</row>", sharing(500) + "</row>")));
    files.put(
        "a sheet of elements with ever new names",
        () -> workbook(1, "", HEADER + repeated(60_000, n -> "<n" + n + "x".repeat(900) + "/>")));
    files.put("an archive of empty files", Uploads::emptyFiles);
    files.put(
        "JSON rows of empty objects",
        () ->
            bytes(
                "["
                    + ("{\"url\":\"https://example.com/\",\"rules\":["
                            + "{},".repeat(330_000)
                            + "{}]},")
                        .repeat(4)
                    + "{}]"));
    files.put(
        "a JSON row of many fields",
        () ->
            bytes(
                "[{\"url\":\"https://example.com/\""
                    + repeated(100_000, n -> ",\"" + Integer.toString(n, 36) + "\":1")
                    + "}]"));
    files.put(
        "cells of many tags",
        () ->
            bytes(
                "url,tags\n"
                    + ("https://example.com/,"
                            + repeated(200_000, n -> Integer.toString(n, 36) + "|")
                            + "\n")
                        .repeat(4)));
    return files;
  }

  /** More than a report lists, each with the longest message. */
  static String rejectedRows() {
    return "url,expires at\n" + ("https://example.com/," + "字".repeat(60) + "\n").repeat(11_000);
  }

  private static String sharing(int cells) {
    return "<c t=\"s\"><v>0</v></c>".repeat(cells);
  }

  /** Every sheet is the same part of the archive. */
  private static byte[] workbook(int sheets, String sharedText, String rows) {
    return zip(
        Map.of(
            "xl/workbook.xml",
                "<workbook><sheets>"
                    + repeated(sheets, n -> "<sheet name=\"S" + n + "\" id=\"r1\"/>")
                    + "</sheets></workbook>",
            "xl/_rels/workbook.xml.rels",
                "<Relationships><Relationship Id=\"r1\" Target=\"sheet.xml\"/><Relationship Type=\"x/sharedStrings\" Target=\"texts.xml\"/></Relationships>",
            "xl/texts.xml", "<sst><si><t>" + sharedText + "</t></si></sst>",
            "xl/sheet.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"));
  }

  private static byte[] emptyFiles() {
    return zip(
        IntStream.range(0, 200_000)
            .boxed()
            .collect(Collectors.toMap(n -> Integer.toString(n), _ -> "")));
  }

  private static byte[] zip(Map<String, String> parts) {
    var file = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(file)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(bytes(part.getValue()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toByteArray();
  }

  private static String repeated(int times, IntFunction<String> text) {
    return IntStream.range(0, times).mapToObj(text).collect(Collectors.joining());
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
