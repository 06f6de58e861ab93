package io.tinyhop.link.adapters.imports.read;

import io.tinyhop.link.adapters.imports.read.Workbook.Cell;
import io.tinyhop.link.parts.fields.LabelRules;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;

/** The rows of the one sheet of a workbook that holds links. */
record SheetRows(Workbook book, Pass pass) {
  private static final int LONGEST_SAMPLED = 2000;
  private static final int MOST_SAMPLED_CHARACTERS = 250_000;
  private static final Set<Column> COUNTS =
      Set.of(Column.CLICKS, Column.BOT_CLICKS, Column.MAX_CLICKS, Column.USED_CLICKS);

  static void read(FileChannel file, Pass pass) {
    try (var book = new Workbook(file)) {
      new SheetRows(book, pass).read();
    } catch (IOException | XMLStreamException | NumberFormatException e) {
      throw new UnreadableFileException(
          0, "The workbook is damaged. Open it, and save it again as XLSX or CSV.");
    }
  }

  private void read() throws IOException, XMLStreamException {
    List<String> sheets = book.open();
    Optional<String> chosen = pass.hints().sheet();
    List<String> asked =
        sheets.stream().filter(sheet -> chosen.map(sheet::equalsIgnoreCase).orElse(true)).toList();
    var layouts = new Layouts(pass);
    List<String> holding = new ArrayList<>();
    for (String sheet : asked.size() > 1 ? asked : List.<String>of()) {
      try (Hyperlinks hyperlinks = book.hyperlinksOf(sheet)) {
        layouts.of(sampleOf(sheet, hyperlinks)).ifPresent(_ -> holding.add(sheet));
      }
    }
    if (holding.size() > 1 || (holding.isEmpty() && asked.size() != 1)) {
      pass.questions()
          .ask(
              "sheet",
              holding.isEmpty()
                  ? "No sheet"
                      + chosen.map(_ -> " of that name").orElse("")
                      + " holds links. Which is to be read?"
                  : "Several sheets hold links: "
                      + String.join(", ", holding)
                      + ". Import each in turn: which comes first?",
              holding.isEmpty() ? sheets : holding);
      return;
    }
    String sheet = holding.isEmpty() ? asked.getFirst() : holding.getFirst();
    try (Hyperlinks hyperlinks = book.hyperlinksOf(sheet)) {
      List<List<String>> sample = sampleOf(sheet, hyperlinks);
      Layout layout =
          layouts.adopt(
              layouts
                  .of(sample)
                  .or(() -> layouts.anyTableIn(sample))
                  .orElseThrow(
                      () ->
                          new UnreadableFileException(
                              0, "No sheet holds links. Name the column of destinations 'url'.")));
      book.readSheet(
          sheet,
          hyperlinks,
          (number, cells, isHidden) -> {
            List<String> shown = padded(cells.stream().map(Cell::shown).toList(), layout.width());
            if (!layout.isEmptyOrHeader(number, shown)) {
              pass.give(rowOf(layout, layout.rowOf(number, shown), cells, isHidden));
            }
            return true;
          });
    }
  }

  private Row rowOf(Layout layout, Row read, List<Cell> cells, boolean isHidden) {
    Row row =
        read.kind() == Row.Kind.SKIPPED && cells.stream().anyMatch(cell -> !cell.target().isEmpty())
            ? read.as(Row.Kind.LINK, "")
            : read;
    if (row.kind() != Row.Kind.LINK) {
      return row;
    }
    if (isHidden && pass.hints().takesHiddenRows().isEmpty()) {
      pass.questions()
          .ask(
              "hiddenRows",
              "Some rows are hidden or filtered out, such as row "
                  + row.number()
                  + ". Are they to come in?",
              List.of("import", "skip"));
    } else if (isHidden && !pass.hints().takesHiddenRows().get()) {
      return row.as(Row.Kind.SKIPPED, "The row is hidden.");
    }
    for (var place : layout.places().entrySet()) {
      Column column = place.getKey();
      Cell cell = place.getValue() < cells.size() ? cells.get(place.getValue()) : Cell.EMPTY;
      if (column.equals(Column.CODE) && cell.isDate()) {
        return row.as(
            Row.Kind.FAULTY,
            "The spreadsheet has turned the code into a date. Format the column as text, and type it again.");
      } else if (COUNTS.contains(column)) {
        row.cells().computeIfPresent(column, (_, _) -> cell.value());
      } else if ((column.equals(Column.URL) || column.equals(Column.SHORT_URL))
          && meansItsTarget(cell, row.number())) {
        row.cells().put(column, cell.target());
      }
    }
    return row;
  }

  /** A spreadsheet keeps a cell's old target when another URL is typed over it. */
  private boolean meansItsTarget(Cell cell, long number) {
    if (cell.target().isEmpty() || Addresses.areAlike(cell.shown(), cell.target())) {
      return false;
    }
    if (!Addresses.isFull(cell.shown())) {
      return true;
    }
    if (pass.hints().trustsHyperlinks().isEmpty()) {
      pass.questions()
          .ask(
              "hyperlinks",
              "Some cells show one URL and link to another, such as in row "
                  + number
                  + ". Which is meant?",
              List.of("text", "target"));
    }
    return pass.hints().trustsHyperlinks().orElse(false);
  }

  /** A cell that links to the web counts as its target. */
  private List<List<String>> sampleOf(String sheet, Hyperlinks hyperlinks)
      throws IOException, XMLStreamException {
    List<List<String>> rows = new ArrayList<>();
    book.readSheet(
        sheet,
        hyperlinks,
        (number, cells, _) -> {
          rows.addAll(
              Collections.nCopies(
                  Math.clamp(number - 1 - rows.size(), 0, Layouts.SAMPLE), List.of()));
          rows.add(
              cells.stream()
                  .map(
                      cell ->
                          LabelRules.cut(
                              Addresses.isFull(cell.target()) ? cell.target() : cell.shown(),
                              LONGEST_SAMPLED))
                  .toList());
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
