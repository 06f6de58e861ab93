package io.tinyhop.link.adapters.imports.read;

import java.util.List;
import java.util.Map;

/**
 * How the rows of a text file are to be split.
 *
 * @param header the cells of the header, or none
 * @param rowsAbove the header and whatever precedes it
 * @param width one where each line is a URL, whatever separators it holds
 */
record Layout(
    char separator, List<String> header, int rowsAbove, int width, Map<Column, Integer> places) {
  static final Layout LIST = new Layout(',', List.of(), 0, 1, Map.of(Column.URL, 0));

  /** Shlink's web client joins tags with bars, and lets them hold commas. */
  boolean joinsTagsWithBars() {
    return header.stream().map(Column::plain).toList().containsAll(List.of("visits", "shorturl"));
  }

  /** Files that were joined repeat their header. */
  boolean holdsALink(long rowNumber, List<String> cells) {
    return rowNumber > rowsAbove
        && !cells.equals(header)
        && !cells.stream().allMatch(String::isEmpty);
  }
}
