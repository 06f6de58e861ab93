package io.tinyhop.link.adapters.imports;

import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Row;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rows that one import has refused, kept so that they can be mended and sent again. */
final class RejectedRows {
  /** With three bytes for a character, this stays within MongoDB's limit for a document. */
  private static final int MOST_CHARACTERS = 1_000_000;

  private static final int COST_OF_A_ROW = 50;

  private record Rejected(long number, String reason, List<String> cells, boolean hadPassword) {}

  private final List<Rejected> kept = new ArrayList<>();
  private long characters;
  private long leftOut;

  void add(Row row, List<String> cells, String reason) {
    characters += COST_OF_A_ROW + reason.length() + row.size();
    if (characters > MOST_CHARACTERS) {
      leftOut++;
    } else {
      var values = new Cells(row, DateOrder.DMY, ZoneOffset.UTC);
      boolean hadPassword =
          values.value(Column.PASSWORD_HASH).isPresent()
              || values
                  .value(Column.PASSWORD)
                  .filter(text -> Cells.flagOf(text).orElse(true))
                  .isPresent()
              || (row.kind() == Row.Kind.FAULTY && !cells.equals(row.own()));
      kept.add(new Rejected(row.number(), reason, cells, hadPassword));
    }
  }

  /**
   * A header and the rows. No password is stored: the mark in its place makes the link private when
   * it is sent again.
   */
  List<List<String>> lines(List<String> header) {
    boolean marks =
        kept.stream().anyMatch(Rejected::hadPassword)
            && header.stream()
                .noneMatch(name -> Column.named(name).equals(Optional.of(Column.HAS_PASSWORD)));
    List<List<String>> lines = new ArrayList<>();
    lines.add(
        lineOf(
            "row", "reason", header, marks ? List.of(Column.HAS_PASSWORD.toString()) : List.of()));
    for (Rejected row : kept) {
      lines.add(
          lineOf(
              Long.toString(row.number()),
              row.reason(),
              ResultSheets.fitted(row.cells(), header.size()),
              marks ? List.of(row.hadPassword() ? "true" : "") : List.of()));
    }
    if (leftOut > 0) {
      lines.add(List.of("", leftOut + " more rejected rows did not fit in this file."));
    }
    return lines;
  }

  private static List<String> lineOf(
      String row, String reason, List<String> cells, List<String> mark) {
    return Stream.of(List.of(row, reason), cells, mark).flatMap(List::stream).toList();
  }
}
