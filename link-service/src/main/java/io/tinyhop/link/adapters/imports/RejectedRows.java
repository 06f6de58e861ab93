package io.tinyhop.link.adapters.imports;

import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Row;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rows that one import has refused, kept so that they can be mended and sent again. */
final class RejectedRows {
  /** With three bytes for a character, this stays within MongoDB's limit for a document. */
  private static final int MOST_CHARACTERS = 1_000_000;

  private static final int COST_OF_A_ROW = 50;

  private record Rejected(long number, String reason, Map<Column, String> cells) {}

  private final List<Rejected> kept = new ArrayList<>();
  private long characters;
  private long leftOut;

  void add(Row row, String reason) {
    characters += COST_OF_A_ROW + reason.length() + row.size();
    if (characters > MOST_CHARACTERS) {
      leftOut++;
    } else {
      kept.add(new Rejected(row.number(), reason, withoutPassword(row)));
    }
  }

  /** A header and the rows, in the file's order. */
  List<List<String>> lines() {
    List<Column> columns =
        Column.all().stream()
            .filter(column -> kept.stream().anyMatch(row -> row.cells().containsKey(column)))
            .toList();
    List<List<String>> lines = new ArrayList<>();
    lines.add(lineOf("row", "reason", columns, Column::toString));
    kept.stream()
        .sorted(Comparator.comparingLong(Rejected::number))
        .forEach(
            row ->
                lines.add(
                    lineOf(
                        Long.toString(row.number()),
                        row.reason(),
                        columns,
                        column -> row.cells().getOrDefault(column, ""))));
    if (leftOut > 0) {
      lines.add(
          lineOf("", leftOut + " more rejected rows did not fit in this file.", columns, _ -> ""));
    }
    return lines;
  }

  private static List<String> lineOf(
      String row, String reason, List<Column> columns, Function<Column, String> cell) {
    return Stream.concat(Stream.of(row, reason), columns.stream().map(cell)).toList();
  }

  /**
   * No password is stored. The mark that takes its place makes the link private when it is sent
   * again.
   */
  private static Map<Column, String> withoutPassword(Row row) {
    Map<Column, String> cells = new HashMap<>(row.cells());
    var values = new Cells(row, DateOrder.DMY, ZoneOffset.UTC);
    cells.keySet().removeAll(Set.of(Column.PASSWORD, Column.PASSWORD_HASH));
    if (values.value(Column.PASSWORD_HASH).isPresent()
        || values
            .value(Column.PASSWORD)
            .filter(text -> Cells.flagOf(text).orElse(true))
            .isPresent()) {
      cells.put(Column.HAS_PASSWORD, "true");
    }
    return cells;
  }
}
