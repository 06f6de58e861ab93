package io.tinyhop.link.adapters.imports.read;

import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.tinyhop.link.parts.fields.LabelRules;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;

/** The rows of the one sheet of a workbook that holds links. */
final class SheetRows {
  private static final BigDecimal DAYS_TO_1904 = BigDecimal.valueOf(1462);
  private static final int LONGEST_SAMPLED = 2000;
  private static final int MOST_SAMPLED_CHARACTERS = 250_000;

  private SheetRows() {}

  static void read(
      FileChannel file, Optional<String> chosen, Meanings meanings, Consumer<Row> reader) {
    try (var book = new Workbook(file)) {
      List<String> sheets = book.open();
      List<String> holding = new ArrayList<>();
      // Only one is kept: each has a header of up to a million characters.
      Optional<Layout> last = Optional.empty();
      for (String sheet : sheets) {
        if (chosen.map(sheet::equalsIgnoreCase).orElse(true)) {
          Optional<Layout> found = new Layouts(meanings).of(sampleOf(book, sheet));
          if (found.isPresent()) {
            holding.add(sheet);
            last = found;
          }
        }
      }
      if (last.isEmpty()) {
        throw new UnreadableFileException(
            0,
            chosen.map(_ -> "No sheet of that name holds links").orElse("No sheet holds links")
                + ". The sheets are "
                + String.join(", ", sheets)
                + ". Name the column of destinations 'url'.");
      } else if (holding.size() > 1) {
        throw new UnreadableFileException(
            0,
            "Several sheets hold links: "
                + String.join(", ", holding)
                + ". Say which with sheet=NAME, and import each in turn.");
      }
      Layout layout = last.get();
      meanings.note(layout.header(), layout.width(), layout.places());
      boolean bars = layout.joinsTagsWithBars();
      book.readSheet(
          holding.getFirst(),
          (number, cells) -> {
            if (layout.holdsALink(number, padded(cells, layout.width()))) {
              Row row =
                  Row.of(number, layout.places(), cells.stream().map(Formulas::textOf).toList());
              if (book.countsFrom1904()) {
                Column.DATES.forEach(
                    column ->
                        row.cells()
                            .computeIfPresent(
                                column,
                                (_, text) ->
                                    text.matches("\\d{5}(\\.\\d{1,20})?")
                                        ? new BigDecimal(text).add(DAYS_TO_1904).toPlainString()
                                        : text));
              }
              reader.accept(bars ? TableRows.withTagsSplitAtBars(row) : row);
            }
            return true;
          });
    } catch (IOException | XMLStreamException | NumberFormatException e) {
      throw new UnreadableFileException(
          0, "The workbook is damaged. Open it, and save it again as XLSX or CSV.");
    }
  }

  private static List<List<String>> sampleOf(Workbook book, String sheet)
      throws IOException, XMLStreamException {
    List<List<String>> rows = new ArrayList<>();
    book.readSheet(
        sheet,
        (number, cells) -> {
          rows.addAll(
              Collections.nCopies(
                  Math.clamp(number - 1 - rows.size(), 0, Layouts.SAMPLE), List.of()));
          rows.add(cells.stream().map(cell -> LabelRules.cut(cell, LONGEST_SAMPLED)).toList());
          return rows.size() < Layouts.SAMPLE
              && rows.stream().flatMap(List::stream).mapToInt(String::length).sum()
                  < MOST_SAMPLED_CHARACTERS;
        });
    int width = rows.stream().mapToInt(List::size).max().orElse(0);
    return rows.stream().map(row -> padded(row, width)).toList();
  }

  private static List<String> padded(List<String> cells, int width) {
    return Stream.concat(
            cells.stream(), Collections.nCopies(Math.max(0, width - cells.size()), "").stream())
        .toList();
  }
}
