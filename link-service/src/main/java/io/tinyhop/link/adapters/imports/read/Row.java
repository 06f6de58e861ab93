package io.tinyhop.link.adapters.imports.read;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One row of a file.
 *
 * @param number as a spreadsheet shows it, or the link's place in a dump or a JSON or XML file
 * @param cells those that mean something. None is blank, and a list may be written as a JSON array
 * @param own all its cells as they were written, in the order of {@link Meanings#listed}
 * @param reason why it is no link
 */
public record Row(
    long number, Kind kind, Map<Column, String> cells, List<String> own, String reason) {
  /**
   * The most fields of a row, and the most items that are read of a list. Each costs many times its
   * text.
   */
  public static final int MOST_ITEMS = 1000;

  /** What a row is. */
  public enum Kind {
    LINK,
    /** It was meant for a link, and cannot be split into cells. */
    FAULTY,
    /** A sum, a heading or a hidden row among the links. */
    SKIPPED,
    ABOVE_HEADER,
    /** Of a log of visits. */
    VISIT
  }

  static Row of(long number, Map<Column, Integer> places, List<String> own) {
    Map<Column, String> cells = new HashMap<>();
    places.forEach(
        (column, place) -> {
          if (place < own.size() && !own.get(place).isBlank()) {
            cells.put(column, own.get(place).strip());
          }
        });
    return new Row(number, Kind.LINK, cells, own, "");
  }

  static Row faulty(long number, List<String> own, String reason) {
    return new Row(number, Kind.FAULTY, Map.of(), own, reason);
  }

  Row as(Kind other, String why) {
    return new Row(number, other, cells, own, why);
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
    return own.stream().mapToInt(cell -> cell.length() + 1).sum();
  }
}
