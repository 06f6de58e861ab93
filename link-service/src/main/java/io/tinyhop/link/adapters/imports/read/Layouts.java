package io.tinyhop.link.adapters.imports.read;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.*;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the separator and the header from the first rows of a file. */
final class Layouts {
  static final int SAMPLE = 50;
  private static final Pattern URL = Pattern.compile("(?i)(https?://|www\\.)\\S+");
  private static final Pattern ADDRESS =
      Pattern.compile("[\\d.]{7,15}|[\\p{XDigit}.]*:[\\p{XDigit}.:]+");
  private static final Pattern CODE = Pattern.compile("[\\w-]+");
  private static final List<String> YOURLS_TABLE =
      List.of("keyword", "url", "title", "timestamp", "ip", "clicks");
  private static final List<String> YOURLS_EXPORT = List.of("source", "target", "hits");

  private record Sample(char separator, List<List<String>> rows) {}

  private final Meanings meanings;

  Layouts(Meanings meanings) {
    this.meanings = meanings;
  }

  Layout of(String head, boolean isWholeFile) {
    Layout layout =
        among(
                Stream.of('\t', ';', ',', '|')
                    .map(separator -> sample(head, separator, isWholeFile))
                    .toList())
            .orElse(Layout.LIST);
    meanings.note(layout.header(), layout.width(), layout.places());
    return layout;
  }

  /** For the first rows of a sheet, all of one width. Empty when they hold no links. */
  Optional<Layout> of(List<List<String>> rows) {
    return among(List.of(new Sample('\t', rows)))
        .or(
            () ->
                Optional.of(Layout.LIST)
                    .filter(_ -> rows.stream().anyMatch(row -> urlsIn(row).contains(0))));
  }

  private Optional<Layout> among(List<Sample> samples) {
    return best(samples.stream().flatMap(this::byName))
        .or(() -> best(samples.stream().flatMap(sample -> byContent(sample).stream())));
  }

  /** The first of those that make sense of the most columns. */
  private static Optional<Layout> best(Stream<Layout> layouts) {
    return layouts.max(
        Comparator.<Layout>comparingInt(layout -> layout.places().size())
            .thenComparingInt(Layout::width));
  }

  private static Sample sample(String head, char separator, boolean isWholeFile) {
    List<List<String>> rows = new ArrayList<>();
    try {
      TableRows.parser(separator).ofCsvRecord(head).stream()
          .limit(SAMPLE)
          .forEach(row -> rows.add(row.getFields().stream().map(Row::trimmed).toList()));
    } catch (CsvParseException e) {
      return new Sample(separator, rows); // The row is reported if this separator is chosen.
    }
    if (!isWholeFile && rows.size() > 1 && rows.size() < SAMPLE) {
      rows.removeLast();
    }
    return new Sample(separator, rows);
  }

  /** A header names the column of destinations, and comes before the first row of links. */
  private Stream<Layout> byName(Sample sample) {
    List<Layout> found = new ArrayList<>();
    for (int i = 0; i < sample.rows().size(); i++) {
      List<String> cells = sample.rows().get(i);
      Map<Column, Integer> places = meanings.placesAmong(cells);
      if (cells.stream().anyMatch(cell -> URL.matcher(cell).lookingAt())) {
        if (!found.isEmpty()) {
          break;
        }
      } else if (places.containsKey(Column.URL)
          && !cells.get(requireNonNull(places.get(Column.URL))).isEmpty()
          && (places.size() > 1
              || sample.rows().subList(0, i).stream().allMatch(above -> urlsIn(above).isEmpty()))) {
        found.add(new Layout(sample.separator(), cells, i + 1, cells.size(), places));
      }
    }
    return found.stream();
  }

  /** For a table that has one column of URLs under another name, or no header. */
  private Optional<Layout> byContent(Sample sample) {
    List<List<String>> links =
        sample.rows().stream().filter(row -> !urlsIn(row).isEmpty()).toList();
    if (links.isEmpty() || links.stream().anyMatch(row -> row.size() == 1)) {
      return Optional.empty();
    }
    List<String> first = links.getFirst();
    int start = sample.rows().indexOf(first);
    List<Integer> urls = urlsIn(first);
    int headerAt = start - 1;
    while (headerAt >= 0 && String.join("", sample.rows().get(headerAt)).isEmpty()) {
      headerAt--;
    }
    List<String> above = headerAt < 0 ? List.of() : sample.rows().get(headerAt);
    boolean hasHeader =
        above.size() >= first.size() && above.stream().filter(cell -> !cell.isEmpty()).count() > 1;
    List<String> names = hasHeader ? above : yourlsNames(first, urls);
    boolean isUnexplained = names.isEmpty() && !meanings.areChosen();
    Map<Column, Integer> places =
        meanings.placesAmong(hasHeader ? names : Collections.nCopies(first.size(), ""));
    if (!hasHeader) {
      Column.placesAmong(names)
          .forEach(
              (column, place) -> {
                if (!meanings.isChosen(Meanings.nameAt(place))) {
                  places.putIfAbsent(column, place);
                }
              });
    }
    if (isUnexplained
        && urls.getFirst() == 0
        && sample.separator() != '\t'
        && links.stream().allMatch(Layouts::couldBeOneUrl)) {
      if (links.size() == 1 || links.stream().anyMatch(row -> row.size() != first.size())) {
        return Optional.empty();
      }
      throw new UnreadableFileException(
          start + 1,
          "Every row has a '"
              + sample.separator()
              + "', which may end the URL or be part of it. Add a header row: 'url' alone, or a name for each column.");
    }
    if (isUnexplained && links.stream().allMatch(row -> CODE.matcher(row.getFirst()).matches())) {
      throw new UnreadableFileException(
          start + 1,
          "The first column may hold the links' codes. Add a header row that names the columns, such as 'code' and 'url'.");
    }
    List<Integer> unnamed = urls.stream().filter(place -> !places.containsValue(place)).toList();
    if (!places.containsKey(Column.URL)) {
      if (unnamed.size() != 1) {
        throw new UnreadableFileException(
            start + 1,
            "It is not clear which column holds the destinations. Name it 'url' in a header row.");
      }
      places.put(Column.URL, unnamed.getFirst());
    }
    return Optional.of(
        new Layout(
            sample.separator(),
            hasHeader ? above : List.of(),
            hasHeader ? headerAt + 1 : 0,
            Math.max(names.size(), first.size()),
            places));
  }

  private static List<String> yourlsNames(List<String> row, List<Integer> urls) {
    if (urls.getFirst() != 1) {
      return List.of();
    } else if (row.size() >= YOURLS_TABLE.size() && ADDRESS.matcher(row.get(4)).matches()) {
      return YOURLS_TABLE;
    }
    return row.size() >= YOURLS_EXPORT.size() && row.getFirst().startsWith("/")
        ? YOURLS_EXPORT
        : List.of();
  }

  private static boolean couldBeOneUrl(List<String> row) {
    return !row.getLast().isEmpty() && row.stream().noneMatch(cell -> cell.contains(" "));
  }

  private static List<Integer> urlsIn(List<String> row) {
    return IntStream.range(0, row.size())
        .filter(i -> URL.matcher(row.get(i)).matches())
        .boxed()
        .toList();
  }
}
