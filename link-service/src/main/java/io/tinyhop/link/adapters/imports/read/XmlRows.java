package io.tinyhop.link.adapters.imports.read;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.stream.*;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The items of the XML that the export plugin of YOURLS writes. */
final class XmlRows {
  private XmlRows() {}

  static void read(RowMeter text, Meanings meanings, Consumer<Row> reader) throws IOException {
    meanings.note(
        List.of("id", "action", "title", "count", "access"),
        5,
        Map.of(
            Column.CODE,
            0,
            Column.URL,
            1,
            Column.TITLE,
            2,
            Column.CLICKS,
            3,
            Column.CREATED_AT,
            4));
    try {
      XMLStreamReader xml = new BoundedXml(text);
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT && xml.getLocalName().equals("item")) {
          Map<Column, String> cells = cellsOf(xml);
          reader.accept(new Row(text.endRow(), cells, null));
        }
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

  private static Map<Column, String> cellsOf(XMLStreamReader xml) throws XMLStreamException {
    Map<Column, String> cells = new HashMap<>();
    put(cells, Column.CODE, xml.getAttributeValue(null, "id"));
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals("item")) {
      switch (xml.isStartElement() ? xml.getLocalName() : "") {
        case "title" -> put(cells, Column.TITLE, xml.getElementText());
        case "action" -> put(cells, Column.URL, xml.getElementText());
        case "statistic" -> {
          put(cells, Column.CLICKS, xml.getAttributeValue(null, "count"));
          put(cells, Column.CREATED_AT, xml.getAttributeValue(null, "access"));
        }
        default -> {}
      }
    }
    return cells;
  }

  private static void put(Map<Column, String> cells, Column column, @Nullable String text) {
    if (text != null && !text.isBlank()) {
      cells.put(column, text.strip());
    }
  }
}
