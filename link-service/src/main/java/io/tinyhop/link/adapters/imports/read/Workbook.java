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
import java.util.concurrent.atomic.AtomicBoolean;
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

  private static final Pattern REFERENCE =
      Pattern.compile("([A-Z]{1,3})(\\d{1,8})(?::([A-Z]{1,3})(\\d{1,8}))?");
  private static final Pattern HYPERLINK =
      Pattern.compile("(?i)HYPERLINK\\(\\s*+\"((?:[^\"]|\"\")*+)\"\\s*+([,;)])?");

  /**
   * One cell.
   *
   * @param shown as the user sees it
   * @param value without a format's zeros and signs
   * @param target where it links to, if anywhere
   */
  record Cell(String shown, String value, String target, boolean isDate) {
    static final Cell EMPTY = new Cell("", "", "", false);
  }

  /** Takes a row, and says whether it wants more. */
  interface RowReader {
    boolean read(long number, List<Cell> cells, boolean isHidden);
  }

  private interface PartReader {
    /** Called at the start of each element. Returns false to stop. */
    boolean read(XMLStreamReader xml, RowMeter meter) throws XMLStreamException, IOException;
  }

  private final Unpacker zip;
  private final SharedTexts texts;
  private final Map<String, String> partsBySheet = new LinkedHashMap<>();
  private final NumberFormats formats = new NumberFormats();
  private String formula = "";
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
                  : attributeOf(xml, "Type").endsWith("/styles")
                      ? "styles"
                      : attributeOf(xml, "Id"),
              target.startsWith("/") ? target.substring(1) : "xl/" + target);
          return true;
        });
    read(
        "xl/workbook.xml",
        (xml, _) -> {
          if (attributeOf(xml, "date1904").matches("1|true")) {
            formats.countFrom1904();
          }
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
    if (parts.containsKey("styles")) {
      readStyles(parts.get("styles"));
    }
    return List.copyOf(partsBySheet.keySet());
  }

  private void readStyles(String part) throws IOException, XMLStreamException {
    var isOfCells = new AtomicBoolean();
    read(
        part,
        (xml, meter) -> {
          meter.endRow();
          switch (xml.getLocalName()) {
            case "numFmt" ->
                formats.addFormat(attributeOf(xml, "numFmtId"), attributeOf(xml, "formatCode"));
            case "cellXfs" -> isOfCells.set(true);
            case "xf" -> {
              if (isOfCells.get()) {
                formats.addStyle(attributeOf(xml, "numFmtId"));
              }
            }
            default -> {}
          }
          return true;
        });
  }

  /**
   * They follow a sheet's rows, and their targets are in a part of their own. The caller closes
   * them.
   */
  Hyperlinks hyperlinksOf(String sheet) throws IOException, XMLStreamException {
    String part = requireNonNull(partsBySheet.get(sheet));
    String relationships = part.replaceFirst("[^/]*$", "_rels/$0.rels");
    var byCell = new Hyperlinks();
    try (var byId = new Hyperlinks()) {
      var hasAny = new AtomicBoolean();
      if (zip.has(relationships)) {
        read(
            relationships,
            (xml, meter) -> {
              meter.endRow();
              if (attributeOf(xml, "Type").endsWith("/hyperlink")) {
                byId.add(Hyperlinks.keyOf(attributeOf(xml, "Id")), attributeOf(xml, "Target"));
                hasAny.set(true);
              }
              return true;
            });
      }
      read(
          part,
          (xml, meter) -> {
            meter.endRow();
            if (xml.getLocalName().equals("hyperlink")) {
              addHyperlink(xml, byId.get(Hyperlinks.keyOf(attributeOf(xml, "id"))), byCell);
            }
            return hasAny.get();
          });
      return byCell;
    } catch (IOException | XMLStreamException | RuntimeException e) {
      byCell.close();
      throw e;
    }
  }

  private static void addHyperlink(XMLStreamReader xml, String target, Hyperlinks byCell)
      throws IOException {
    Matcher range = REFERENCE.matcher(attributeOf(xml, "ref"));
    String fragment = attributeOf(xml, "location");
    if (!target.isEmpty() && range.matches()) {
      int end = range.group(3) == null ? 1 : 3;
      for (long row = Long.parseLong(range.group(2));
          row <= Long.parseLong(range.group(end + 1));
          row++) {
        for (int column = columnOf(range.group(1));
            column <= columnOf(range.group(end));
            column++) {
          byCell.add(
              Hyperlinks.keyOf(row, column), fragment.isEmpty() ? target : target + "#" + fragment);
        }
      }
    }
  }

  private static int columnOf(String reference) {
    return reference
            .chars()
            .filter(Character::isLetter)
            .limit(3)
            .reduce(0, (sum, letter) -> sum * 26 + letter - 'A' + 1)
        - 1;
  }

  void readSheet(String name, Hyperlinks hyperlinks, RowReader reader)
      throws IOException, XMLStreamException {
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
          boolean isHidden = attributeOf(xml, "hidden").matches("1|true");
          lastRow = number.isEmpty() ? lastRow + 1 : Long.parseLong(number);
          return reader.read(lastRow, cellsOf(xml, hyperlinks), isHidden);
        });
  }

  private List<Cell> cellsOf(XMLStreamReader xml, Hyperlinks hyperlinks)
      throws XMLStreamException, IOException {
    List<Cell> cells = new ArrayList<>();
    int place = -1;
    long characters = 0;
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals("row")) {
      if (xml.isStartElement() && xml.getLocalName().equals("c")) {
        String reference = attributeOf(xml, "r");
        place = reference.isEmpty() ? place + 1 : columnOf(reference);
        Cell cell = cellOf(xml, hyperlinks.get(Hyperlinks.keyOf(lastRow, place)));
        characters += cell.shown().length() + cell.target().length();
        if (characters > LONGEST_ROW || (place >= MOST_CELLS && !cell.shown().isEmpty())) {
          throw new UnreadableFileException(
              lastRow, "The row has over a million characters, or over 1,000 cells.");
        } else if (!cell.shown().isEmpty()) {
          cells.addAll(Collections.nCopies(Math.max(0, place - cells.size()), Cell.EMPTY));
          cells.add(cell);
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

  private Cell cellOf(XMLStreamReader xml, String linked) throws XMLStreamException, IOException {
    String type = attributeOf(xml, "t");
    String style = attributeOf(xml, "s");
    formula = "";
    String value = valueOf(type, textOf(xml, "c"));
    // A target that a formula works out is not in the file.
    Matcher link = HYPERLINK.matcher(formula);
    String target =
        link.lookingAt() && link.group(2) != null ? link.group(1).replace("\"\"", "\"") : linked;
    if (!type.matches("n?") || value.isEmpty()) {
      return new Cell(value.isEmpty() ? target : value, value, target, false);
    }
    String shown = formats.show(value, style);
    return new Cell(shown, formats.isDate(style) ? shown : value, target, formats.isDate(style));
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

  /** Without the hints that say how Japanese text is spoken. A formula is put aside. */
  private String textOf(XMLStreamReader xml, String element) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    boolean spoken = false;
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals(element)) {
      String name = xml.isStartElement() ? xml.getLocalName() : "";
      spoken |= name.equals("rPh");
      if (!spoken && (name.equals("t") || name.equals("v"))) {
        text.append(xml.getElementText());
      } else if (name.equals("f")) {
        formula = xml.getElementText();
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
