package io.tinyhop.link.adapters.imports.read;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One link of a file.
 *
 * @param number as a spreadsheet shows it, or the link's place in a JSON or XML file
 * @param cells none is blank, and a list may be written as a JSON array
 * @param fault why the row cannot be split into cells
 */
public record Row(long number, Map<Column, String> cells, @Nullable String fault) {
  /**
   * The most fields of a row, and the most items that are read of a list. Each costs many times its
   * text.
   */
  public static final int MOST_ITEMS = 1000;

  static Row of(long number, Map<Column, Integer> places, List<String> values) {
    Map<Column, String> cells = new HashMap<>();
    places.forEach(
        (column, place) -> {
          if (place < values.size() && !values.get(place).isBlank()) {
            cells.put(column, values.get(place).strip());
          }
        });
    return new Row(number, cells, null);
  }

  static Row faulty(long number, String fault) {
    return new Row(number, Map.of(), fault);
  }

  /** Without the no-break spaces either, which come with text that was copied from a page. */
  public static String trimmed(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  public Optional<String> get(Column column) {
    return Optional.ofNullable(cells.get(column));
  }

  /** About as many bytes as it had in the file. */
  public int size() {
    return cells.values().stream().mapToInt(cell -> cell.length() + 1).sum();
  }
}
