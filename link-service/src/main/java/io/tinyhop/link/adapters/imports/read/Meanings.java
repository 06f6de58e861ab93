package io.tinyhop.link.adapters.imports.read;

import io.tinyhop.link.parts.fields.LabelRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the columns of one file mean: by their names, unless the caller has said otherwise. It notes
 * what became of each.
 */
public final class Meanings {
  private static final int LONGEST_NAME = 100;
  private static final int SAMPLES = 3;
  private static final Set<Column> SECRET = Set.of(Column.PASSWORD, Column.PASSWORD_HASH);

  /** What Tinyhop adds to the rows that it gives back. */
  private static final Set<String> ADDED = Set.of("row", "reason", "problem");

  /** A column of the file. With no field, it was ignored. */
  public record Listed(String name, @Nullable String field, @Nullable List<String> samples) {}

  private record Seen(
      String name, @Nullable Column column, boolean isSecret, List<String> samples) {}

  private final Map<String, Optional<Column>> chosen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final boolean keepsOwners;
  private final List<Seen> seen = new ArrayList<>();
  private final Map<String, Integer> placesByName = new HashMap<>();
  private boolean hasNames = true;

  /** An empty choice ignores its column. */
  public Meanings(Map<String, Optional<Column>> choices, boolean keepsOwners) {
    chosen.putAll(choices);
    this.keepsOwners = keepsOwners;
  }

  boolean areChosen() {
    return !chosen.isEmpty();
  }

  boolean isChosen(List<String> names, int place) {
    return chosen.containsKey(nameIn(names, place));
  }

  Map<Column, Integer> placesAmong(List<String> names) {
    Map<Column, Integer> places =
        Column.placesAmong(
            IntStream.range(0, names.size())
                .mapToObj(
                    i ->
                        isChosen(names, i)
                            ? ""
                            : Column.plain(LabelRules.cut(names.get(i), LONGEST_NAME)))
                .toList());
    IntStream.range(0, names.size())
        .forEach(
            i ->
                chosen
                    .getOrDefault(nameIn(names, i), Optional.empty())
                    .ifPresent(column -> places.put(column, i)));
    if (!keepsOwners) {
      places.remove(Column.OWNER);
    }
    return places;
  }

  /** For a table, whose names may be fewer than its columns. */
  void noteTable(List<String> names, int width, Map<Column, Integer> places) {
    if (width > Row.MOST_ITEMS) {
      throw new UnreadableFileException(0, "The table has over 1,000 columns.");
    }
    hasNames = !names.isEmpty();
    IntStream.range(seen.size(), width)
        .forEach(place -> add(nameIn(names, place), columnAt(place, places)));
  }

  /**
   * For rows that each name their fields. Returns the values in the order of the file's columns.
   */
  List<String> noteFields(List<String> names, Map<Column, Integer> places, List<String> values) {
    List<String> own = new ArrayList<>(Collections.nCopies(seen.size(), ""));
    for (int i = 0; i < names.size() && i < values.size(); i++) {
      Integer place = placesByName.get(nameIn(names, i));
      if (place != null) {
        own.set(place, values.get(i));
      } else if (seen.size() < Row.MOST_ITEMS) {
        add(nameIn(names, i), columnAt(i, places));
        own.add(values.get(i));
      }
    }
    return own;
  }

  private void add(String name, @Nullable Column column) {
    placesByName.putIfAbsent(name, seen.size());
    boolean isSecret =
        (column != null && SECRET.contains(column))
            || Column.named(name).filter(SECRET::contains).isPresent();
    seen.add(new Seen(name, column, isSecret, new ArrayList<>()));
  }

  private static @Nullable Column columnAt(int place, Map<Column, Integer> places) {
    return places.keySet().stream()
        .filter(column -> Objects.equals(places.get(column), place))
        .findFirst()
        .orElse(null);
  }

  public void sample(Row row) {
    List<String> cells = withoutSecrets(row);
    for (int place = 0; place < Math.min(cells.size(), seen.size()); place++) {
      List<String> samples = seen.get(place).samples();
      if (samples.size() < SAMPLES && !cells.get(place).isEmpty()) {
        samples.add(LabelRules.cut(cells.get(place), LONGEST_NAME));
      }
    }
  }

  public List<Listed> listed() {
    return seen.stream()
        .map(
            column ->
                new Listed(
                    column.name(),
                    column.column() == null ? null : column.column().field(),
                    List.copyOf(column.samples())))
        .toList();
  }

  /** For a copy of the rows. A file with no header gets one that says how it was read. */
  public List<String> header() {
    return seen.stream()
        .map(
            column -> hasNames || column.column() == null ? column.name() : column.column().field())
        .toList();
  }

  /**
   * A row's own cells, with passwords blank. In a faulty row one could be anywhere, so only
   * addresses stay.
   */
  public List<String> withoutSecrets(Row row) {
    if (seen.stream().noneMatch(Seen::isSecret)) {
      return row.own();
    }
    return IntStream.range(0, row.own().size())
        .mapToObj(
            place -> {
              String cell = row.own().get(place);
              boolean isSafe =
                  row.kind() == Row.Kind.FAULTY
                      ? Addresses.isOne(cell)
                      : place >= seen.size() || !seen.get(place).isSecret();
              return isSafe ? cell : "";
            })
        .toList();
  }

  /** The cells that are not read, as one text. They tell apart the rows that have no code. */
  public String unreadOf(Row row) {
    return IntStream.range(0, Math.min(row.own().size(), seen.size()))
        .filter(
            place ->
                seen.get(place).column() == null
                    && !seen.get(place).isSecret()
                    && !ADDED.contains(seen.get(place).name())
                    && !row.own().get(place).isEmpty())
        .mapToObj(place -> seen.get(place).name() + "\0" + row.own().get(place))
        .sorted()
        .collect(Collectors.joining("\0"));
  }

  public boolean include(Column column) {
    return seen.stream().anyMatch(one -> column.equals(one.column()));
  }

  /** Dub's export, whose codes ignore letter case. */
  public boolean areDubs() {
    return placesByName.containsKey("Short link") && placesByName.containsKey("Destination URL");
  }

  /** Throws if the caller named a column that the file lacks. */
  public void requireChosenOnes() {
    for (String name : chosen.keySet()) {
      if (seen.stream().noneMatch(column -> column.name().equalsIgnoreCase(name))) {
        throw new UnreadableFileException(
            0, "The file has no column named '" + LabelRules.cut(name, LONGEST_NAME) + "'.");
      }
    }
  }

  static String nameIn(List<String> names, int place) {
    return place >= names.size() || names.get(place).isBlank()
        ? "Column " + (place + 1)
        : LabelRules.cut(names.get(place), LONGEST_NAME);
  }
}
