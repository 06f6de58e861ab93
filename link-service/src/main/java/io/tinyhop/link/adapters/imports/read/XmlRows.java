package io.tinyhop.link.adapters.imports.read;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The XML of YOURLS's export plugin, and phpMyAdmin's of its tables. */
final class XmlRows {
  private static final List<String> PLUGIN_NAMES =
      List.of("id", "action", "title", "count", "access");
  private static final Map<Column, Integer> PLUGIN_PLACES =
      Map.of(
          Column.CODE, 0, Column.URL, 1, Column.TITLE, 2, Column.CLICKS, 3, Column.CREATED_AT, 4);

  private XmlRows() {}

  static void read(RowMeter text, Pass pass) throws IOException {
    try {
      XMLStreamReader xml = new BoundedXml(text);
      while (!xml.isStartElement()) {
        xml.next();
      }
      switch (xml.getLocalName()) {
        case "pma_xml_export" -> readTables(xml, text, new YourlsTables(pass));
        case "redirection" -> readItems(xml, text, pass);
        default ->
            throw new UnreadableFileException(
                0,
                "The file is XML, but neither phpMyAdmin's nor that of YOURLS's export plugin. Save it as CSV or XLSX.");
      }
    } catch (XMLStreamException e) {
      if (e.getNestedException() instanceof IOException cause) {
        throw cause;
      }
      String place = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNumber();
      throw new UnreadableFileException(
          text.currentRow(),
          "The file is not the XML that YOURLS exports: it cannot be read" + place + ".");
    }
  }

  private static void readItems(XMLStreamReader xml, RowMeter text, Pass pass)
      throws XMLStreamException {
    pass.meanings().noteTable(PLUGIN_NAMES, PLUGIN_NAMES.size(), PLUGIN_PLACES);
    while (xml.hasNext()) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT && xml.getLocalName().equals("item")) {
        String[] cells = {attributeOf(xml, "id"), "", "", "", ""};
        for (String name; (name = nextIn(xml, "item")) != null; ) {
          switch (name) {
            case "action" -> cells[1] = xml.getElementText();
            case "title" -> cells[2] = xml.getElementText();
            case "statistic" -> {
              cells[3] = attributeOf(xml, "count");
              cells[4] = attributeOf(xml, "access");
            }
            default -> {}
          }
        }
        pass.give(Row.of(text.endRow(), PLUGIN_PLACES, List.of(cells)));
      }
    }
  }

  /** Each row is an element named table. */
  private static void readTables(XMLStreamReader xml, RowMeter text, YourlsTables tables)
      throws XMLStreamException {
    String database = "";
    for (String element; (element = nextIn(xml, "pma_xml_export")) != null; text.endRow()) {
      if (element.equals("database")) {
        database = attributeOf(xml, "name") + ".";
      } else if (element.equals("table") && xml.getPrefix().isEmpty()) {
        String table = database + attributeOf(xml, "name");
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        while (nextIn(xml, "table") != null) {
          names.add(attributeOf(xml, "name"));
          values.add(xml.getElementText().replaceFirst("^NULL$", ""));
        }
        tables.add(table, names, values, /* isInUtc= */ false, "");
      }
    }
    tables.end();
  }

  /** The name of the next element that starts before one ends. */
  private static @Nullable String nextIn(XMLStreamReader xml, String outer)
      throws XMLStreamException {
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals(outer)) {
      if (xml.isStartElement()) {
        return xml.getLocalName();
      }
    }
    return null;
  }

  private static String attributeOf(XMLStreamReader xml, String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }
}
