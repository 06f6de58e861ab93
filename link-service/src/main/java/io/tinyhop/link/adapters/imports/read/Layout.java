package io.tinyhop.link.adapters.imports.read;

import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.vertx.core.json.JsonArray;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How the rows of a table are to be split.
 *
 * @param header the cells of the header, or none
 * @param rowsAbove the header and whatever precedes it
 * @param width one where each line is a URL, whatever separators it holds
 * @param isLog whether its rows are visits
 */
record Layout(
    char separator,
    List<String> header,
    int rowsAbove,
    int width,
    Map<Column, Integer> places,
    boolean isLog) {
  static final Layout LIST = new Layout(',', List.of(), 0, 1, Map.of(Column.URL, 0), false);

  private static final Pattern SUM =
      Pattern.compile(
          "(?iu)((grand|sub) ?)?(totals?|sum|summe|gesamt|totaal|totale|somme|suma|合計)\\b.{0,40}");

  /** Files that were joined repeat their header. */
  boolean isEmptyOrHeader(long number, List<String> cells) {
    return number == rowsAbove || cells.equals(header) || cells.stream().allMatch(String::isEmpty);
  }

  Row rowOf(long number, List<String> cells) {
    Row row = Row.of(number, places, cells.stream().map(Formulas::textOf).toList());
    if (isLog) {
      return row.as(Row.Kind.VISIT, "");
    } else if (number < rowsAbove) {
      return row.as(Row.Kind.ABOVE_HEADER, "The row is above the header.");
    } else if (isNoLink(row)) {
      return row.as(Row.Kind.SKIPPED, "The row is a heading or a sum.");
    }
    row.get(Column.TAGS)
        .flatMap(this::split)
        .ifPresent(tags -> row.cells().put(Column.TAGS, new JsonArray(tags).encode()));
    return row;
  }

  private boolean isNoLink(Row row) {
    // The cheap test settles nearly every row.
    if (width == 1
        || row.own().stream().anyMatch(cell -> cell.contains(":/"))
        || row.own().stream().anyMatch(Addresses::isOne)) {
      return false;
    }
    List<String> filled = row.own().stream().filter(cell -> !cell.isEmpty()).toList();
    return !filled.isEmpty()
        && (SUM.matcher(filled.getFirst()).matches()
            || (filled.size() == 1
                && filled.getFirst().equals(row.own().getFirst())
                && filled.getFirst().contains(" ")
                && !filled.getFirst().contains(":")));
  }

  /**
   * Shlink's web client joins tags with bars. Dub and Tinyhop use commas, and people semicolons
   * too.
   */
  private Optional<List<String>> split(String tags) {
    List<String> names = header.stream().map(Column::plain).toList();
    if (names.containsAll(List.of("visits", "shorturl"))) {
      return Optional.of(List.of(tags.split("\\|", Row.MOST_ITEMS)));
    }
    boolean isExport =
        names.contains("passwordhash") || names.containsAll(List.of("shortlink", "destinationurl"));
    return isExport || !tags.contains(";") || tags.startsWith("[")
        ? Optional.empty()
        : Optional.of(List.of(tags.split("[;,]", Row.MOST_ITEMS)));
  }
}
