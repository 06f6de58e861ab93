package io.tinyhop.link.adapters.imports.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.BOMInputStream;

/**
 * The cells of an XLSX file, in constant memory. The libraries that read it keep its table of texts
 * in the heap.
 */
final class Workbook implements Closeable {

  private static final int MOST_SHEETS = 100;
  private static final int MOST_CELLS = 1000;
  private static final int LONGEST_ROW = 1 << 20;
  private static final String RELATIONSHIPS = "_rels/workbook.xml.rels";
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** Takes a row's number and its cells, and says whether it wants more. */
  interface RowReader extends BiPredicate<Long, List<String>> {}

  private interface PartReader {
    /** Called at the start of each element. Returns false to stop. */
    boolean read(XMLStreamReader xml, RowMeter meter) throws XMLStreamException, IOException;
  }

  private final Unpacker zip;
  private final SharedTexts texts;
  private final Map<String, String> partsBySheet = new LinkedHashMap<>();
  private boolean countsFrom1904;
  private long cellCharacters;
  private long lastRow;

  Workbook(FileChannel file) throws IOException {
    zip = new Unpacker(file);
    texts = new SharedTexts();
  }

  /** Returns the names of the sheets that are not hidden. */
  List<String> open() throws IOException, XMLStreamException {
    if (!zip.has("xl/workbook.xml")) {
      throw new UnreadableFileException(
          0,
          "The file is a ZIP archive, but no XLSX workbook. Unpack it, or save it as XLSX or CSV.");
    }
    Map<String, String> parts = new HashMap<>();
    read(
        "xl/" + RELATIONSHIPS,
        (xml, _) -> {
          String target = attributeOf(xml, "Target");
          parts.put(
              attributeOf(xml, "Type").endsWith("/sharedStrings")
                  ? "texts"
                  : attributeOf(xml, "Id"),
              target.startsWith("/") ? target.substring(1) : "xl/" + target);
          return true;
        });
    read(
        "xl/workbook.xml",
        (xml, _) -> {
          countsFrom1904 |= attributeOf(xml, "date1904").matches("1|true");
          if (xml.getLocalName().equals("sheet")
              && attributeOf(xml, "state").matches("(visible)?")) {
            partsBySheet.put(
                attributeOf(xml, "name"), parts.getOrDefault(attributeOf(xml, "id"), ""));
          }
          return true;
        });
    if (partsBySheet.size() > MOST_SHEETS) {
      throw new UnreadableFileException(
          0, "The workbook has more than " + MOST_SHEETS + " sheets.");
    }
    if (parts.containsKey("texts")) {
      read(
          parts.get("texts"),
          (xml, meter) -> {
            if (xml.getLocalName().equals("si")) {
              texts.add(textOf(xml, "si"));
              meter.endRow();
            }
            return true;
          });
    }
    return List.copyOf(partsBySheet.keySet());
  }

  /** Old Macs began their dates four years later. */
  boolean countsFrom1904() {
    return countsFrom1904;
  }

  void readSheet(String name, RowReader reader) throws IOException, XMLStreamException {
    lastRow = 0;
    read(
        requireNonNull(partsBySheet.get(name)),
        (xml, meter) -> {
          // What follows the rows, such as a list of hyperlinks, can be as long as they are.
          meter.endRow();
          if (!xml.getLocalName().equals("row")) {
            return true;
          }
          String number = attributeOf(xml, "r");
          lastRow = number.isEmpty() ? lastRow + 1 : Long.parseLong(number);
          return reader.test(lastRow, cellsOf(xml));
        });
  }

  private List<String> cellsOf(XMLStreamReader xml) throws XMLStreamException, IOException {
    List<String> cells = new ArrayList<>();
    int place = -1;
    long characters = 0;
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals("row")) {
      if (xml.isStartElement() && xml.getLocalName().equals("c")) {
        String reference = attributeOf(xml, "r");
        place =
            reference.isEmpty()
                ? place + 1
                : reference
                        .chars()
                        .filter(Character::isLetter)
                        .limit(3)
                        .reduce(0, (sum, letter) -> sum * 26 + letter - 'A' + 1)
                    - 1;
        String type = attributeOf(xml, "t");
        String value = valueOf(type, textOf(xml, "c"));
        characters += value.length();
        if (characters > LONGEST_ROW || (place >= MOST_CELLS && !value.isEmpty())) {
          throw new UnreadableFileException(
              lastRow, "The row has over a million characters, or over 1,000 cells.");
        } else if (!value.isEmpty()) {
          cells.addAll(Collections.nCopies(Math.max(0, place - cells.size()), ""));
          cells.add(value);
        }
      }
    }
    // One long text can be named by any number of cells. A sheet's first rows are read twice.
    cellCharacters += characters;
    if (cellCharacters > 2 * Unpacker.MOST_BYTES) {
      throw Unpacker.tooLarge();
    }
    return cells;
  }

  private String valueOf(String type, String text) throws IOException {
    return text.isEmpty()
        ? ""
        : Row.trimmed(
            switch (type) {
              case "s" -> texts.get(Long.parseLong(text));
              case "b" -> Boolean.toString(text.equals("1"));
              default -> text;
            });
  }

  /** Without a formula, or the hints that say how Japanese text is spoken. */
  private static String textOf(XMLStreamReader xml, String element) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    boolean spoken = false;
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals(element)) {
      String name = xml.isStartElement() ? xml.getLocalName() : "";
      spoken |= name.equals("rPh");
      if (!spoken && (name.equals("t") || name.equals("v"))) {
        text.append(xml.getElementText());
      }
    }
    return ESCAPE
        .matcher(text)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(
                    Character.toString(HexFormat.fromHexDigits(code.group(1)))));
  }

  private void read(String part, PartReader reader) throws IOException, XMLStreamException {
    try (var bytes = BOMInputStream.builder().setInputStream(zip.open(part)).get()) {
      var meter = new RowMeter(new InputStreamReader(bytes, UTF_8));
      XMLStreamReader xml = new BoundedXml(meter);
      boolean wanted = true;
      while (wanted && xml.hasNext()) {
        wanted = xml.next() != XMLStreamConstants.START_ELEMENT || reader.read(xml, meter);
      }
    }
  }

  private static String attributeOf(XMLStreamReader xml, String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  @Override
  public void close() throws IOException {
    texts.close();
    zip.close();
  }
}
