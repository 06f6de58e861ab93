package io.tinyhop.link.adapters.imports.read;

import io.tinyhop.link.parts.fields.LabelRules;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the columns of one file mean: by their names, unless the caller has said otherwise. It notes
 * what became of each.
 */
public final class Meanings {
  private static final int MOST_LISTED = 200;
  private static final int LONGEST_NAME = 100;

  /** A column of the file. With no field, it was ignored. */
  public record Listed(String name, @Nullable String field) {}

  private final Map<String, Optional<Column>> chosen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Listed> seen = new LinkedHashMap<>();

  /** An empty choice ignores its column. */
  public Meanings(Map<String, Optional<Column>> choices) {
    chosen.putAll(choices);
  }

  /** What a column with no header is called. */
  static String nameAt(int place) {
    return "Column " + (place + 1);
  }

  boolean areChosen() {
    return !chosen.isEmpty();
  }

  boolean isChosen(String name) {
    return chosen.containsKey(name);
  }

  Map<Column, Integer> placesAmong(List<String> names) {
    Map<Column, Integer> places =
        Column.placesAmong(
            IntStream.range(0, names.size())
                .mapToObj(
                    i ->
                        chosen.containsKey(nameIn(names, i))
                            ? ""
                            : Column.plain(LabelRules.cut(names.get(i), LONGEST_NAME)))
                .toList());
    IntStream.range(0, names.size())
        .forEach(
            i ->
                chosen
                    .getOrDefault(nameIn(names, i), Optional.empty())
                    .ifPresent(column -> places.put(column, i)));
    return places;
  }

  /** The names may be fewer than the columns. */
  void note(List<String> names, int width, Map<Column, Integer> places) {
    Map<Integer, String> fields = new HashMap<>();
    places.forEach((column, place) -> fields.put(place, column.field()));
    for (int i = 0; i < width && seen.size() < MOST_LISTED; i++) {
      String name = nameIn(names, i);
      // A second column of one name is listed too, as it is not read.
      seen.putIfAbsent(
          i < names.size() && !names.get(i).isBlank() && names.indexOf(names.get(i)) < i
              ? i + " " + name
              : name,
          new Listed(name, fields.get(i)));
    }
  }

  public List<Listed> listed() {
    return List.copyOf(seen.values());
  }

  /** Dub's export, whose codes ignore letter case. */
  public boolean areDubs() {
    return seen.containsKey("Short link") && seen.containsKey("Destination URL");
  }

  /** Throws if the caller named a column that the file lacks. */
  public void requireChosenOnes() {
    for (String name : chosen.keySet()) {
      if (seen.values().stream().noneMatch(column -> column.name().equalsIgnoreCase(name))) {
        throw new UnreadableFileException(
            0, "The file has no column named '" + LabelRules.cut(name, LONGEST_NAME) + "'.");
      }
    }
  }

  private static String nameIn(List<String> names, int place) {
    return place >= names.size() || names.get(place).isBlank()
        ? nameAt(place)
        : LabelRules.cut(names.get(place), LONGEST_NAME);
  }
}
