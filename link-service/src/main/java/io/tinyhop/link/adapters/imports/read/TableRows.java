package io.tinyhop.link.adapters.imports.read;

import de.siegmar.fastcsv.reader.*;
import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.vertx.core.json.JsonArray;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The rows of a CSV file or a list of URLs. */
final class TableRows {
  private TableRows() {}

  static CsvReader.CsvReaderBuilder parser(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .skipEmptyLines(false)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .allowExtraCharsAfterClosingQuote(true)
        .trimWhitespacesAroundQuotes(false);
  }

  static void read(RowMeter text, Layout layout, Consumer<Row> reader) {
    boolean bars = layout.joinsTagsWithBars();
    try {
      // No URL holds a tab, so that one leaves a line whole.
      for (CsvRecord record :
          parser(layout.width() == 1 ? '\t' : layout.separator()).ofCsvRecord(text)) {
        long number = text.endRow();
        List<String> cells = record.getFields().stream().map(Row::trimmed).toList();

        if (layout.holdsALink(number, cells)) {
          Optional<String> swallowing =
              cells.stream().filter(cell -> holdsRows(cell, layout)).findFirst();
          if (swallowing.isPresent()) {
            rejectSwallowed(number, swallowing.get(), text, reader);
          } else {
            Row row = rowOf(number, cells, layout);
            reader.accept(bars ? withTagsSplitAtBars(row) : row);
          }
        }
      }
    } catch (CsvParseException e) {
      if (e.getCause() instanceof UnreadableFileException tooLong) {
        throw tooLong;
      }
      throw new UnreadableFileException(
          text.currentRow(), "The row cannot be read as CSV: it has too many cells.");
    }
  }

  /** Each line that went into the cell is a row of the file, and is counted as one. */
  private static void rejectSwallowed(
      long number, String cell, RowMeter text, Consumer<Row> reader) {
    reader.accept(
        Row.faulty(
            number, "A quote is not closed, so the rows after this one were read as part of it."));
    cell.lines()
        .skip(1)
        .forEach(
            line -> {
              long swallowed = text.endRow();
              if (!line.isBlank()) {
                reader.accept(
                    Row.faulty(
                        swallowed,
                        "The row was read as part of row "
                            + number
                            + ", where a quote is not closed."));
              }
            });
  }

  private static Row rowOf(long number, List<String> cells, Layout layout) {
    if (cells.stream().skip(layout.width()).anyMatch(cell -> !cell.isEmpty())) {
      return Row.faulty(
          number,
          "The row has "
              + cells.size()
              + " cells, not "
              + layout.width()
              + ". Put quotes around a cell that holds the separator.");
    } else if (cells.size() < layout.width()
        && Column.PROTECTING.stream()
            .anyMatch(column -> layout.places().getOrDefault(column, -1) >= cells.size())) {
      return Row.faulty(
          number, "The row ends before the columns that say who may follow the link.");
    }
    return Row.of(number, layout.places(), cells.stream().map(Formulas::textOf).toList());
  }

  static Row withTagsSplitAtBars(Row row) {
    row.get(Column.TAGS)
        .ifPresent(
            tags ->
                row.cells()
                    .put(
                        Column.TAGS,
                        new JsonArray(List.of(tags.split("\\|", Row.MOST_ITEMS))).encode()));
    return row;
  }

  private static boolean holdsRows(String cell, Layout layout) {
    return (cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0)
        && cell.lines()
            .skip(1)
            .anyMatch(
                line ->
                    line.contains("://")
                        && line.chars().filter(c -> c == layout.separator()).count()
                            >= layout.width() - 1);
  }
}
