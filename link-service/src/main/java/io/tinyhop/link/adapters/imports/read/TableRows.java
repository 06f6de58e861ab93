package io.tinyhop.link.adapters.imports.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.input.SequenceReader;

/** The rows of a CSV file or a list of URLs. */
final class TableRows {
  /**
   * Put after the file, where the parser shows what it ended in: a line, a quoted cell, or neither.
   */
  private static final String OPEN_LINE = "\0";

  private static final String OPEN_QUOTE = "\0\n\0";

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
    long whole = 0;
    boolean anyIsShort = false;
    try {
      // No URL holds a tab, so that one leaves a line whole.
      for (CsvRecord record :
          parser(layout.width() == 1 ? '\t' : layout.separator())
              .ofCsvRecord(new SequenceReader(text, new StringReader(OPEN_QUOTE)))) {
        long number = text.endRow();
        String last = record.getFields().getLast();
        List<String> cells =
            record.getFields().stream()
                .map(cell -> Row.trimmed(cell.replace(OPEN_LINE, "")))
                .toList();
        if (layout.isEmptyOrHeader(number, cells)) {
          continue;
        }
        Optional<String> swallowing =
            cells.stream().filter(cell -> holdsRows(cell, layout)).findFirst();
        Row row = layout.rowOf(number, cells);
        boolean isShort = cells.size() < layout.width();
        if (swallowing.isPresent()) {
          rejectSwallowed(number, swallowing.get(), text, reader);
        } else if (row.kind() != Row.Kind.LINK) {
          reader.accept(row);
        } else if (last.endsWith(OPEN_QUOTE)
            || (last.endsWith(OPEN_LINE) && isShort && whole > 0 && !anyIsShort)) {
          reader.accept(
              row.as(Row.Kind.FAULTY, "The file is cut off in this row. Save or export it again."));
        } else {
          reader.accept(checked(row, layout));
          anyIsShort |= isShort;
          whole++;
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
            number,
            List.of(),
            "A quote is not closed, so the rows after this one were read as part of it."));
    cell.lines()
        .skip(1)
        .forEach(
            line -> {
              long swallowed = text.endRow();
              if (!line.isBlank()) {
                reader.accept(
                    Row.faulty(
                        swallowed,
                        List.of(line),
                        "The row was read as part of row "
                            + number
                            + ", where a quote is not closed."));
              }
            });
  }

  private static Row checked(Row row, Layout layout) {
    List<String> cells = row.own();
    if (cells.stream().skip(layout.width()).anyMatch(cell -> !cell.isEmpty())) {
      return row.as(
          Row.Kind.FAULTY,
          "The row has "
              + cells.size()
              + " cells, not "
              + layout.width()
              + ". Put quotes around a cell that holds the separator.");
    } else if (cells.size() < layout.width()
        && Column.PROTECTING.stream()
            .anyMatch(column -> layout.places().getOrDefault(column, -1) >= cells.size())) {
      return row.as(
          Row.Kind.FAULTY, "The row ends before the columns that say who may follow the link.");
    }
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
