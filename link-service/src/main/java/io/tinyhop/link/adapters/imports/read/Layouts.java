package io.tinyhop.link.adapters.imports.read;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the separator and the header from the first rows of a file. */
final class Layouts {
  static final int SAMPLE = 50;
  private static final Pattern NAME = Pattern.compile("[^./:]+");
  private static final Pattern ADDRESS =
      Pattern.compile("[\\d.]{7,15}|[\\p{XDigit}.]*:[\\p{XDigit}.:]+");

  private static final List<String> YOURLS_EXPORT = List.of("source", "target", "hits");

  private record Sample(char separator, List<List<String>> rows) {}

  /** A layout, and the first rows under its header. */
  record Found(Layout layout, List<List<String>> rows) {}

  private final Pass pass;
  private final Meanings meanings;

  Layouts(Pass pass) {
    this.pass = pass;
    this.meanings = pass.meanings();
  }

  Layout of(String head, boolean isWholeFile) {
    Optional<String> said = pass.hints().separator();
    // No URL holds a tab, so that one leaves a line whole.
    List<Sample> samples =
        said.map(name -> Stream.of(Hints.SEPARATORS.getOrDefault(name, '\t')))
            .orElseGet(Hints.SEPARATORS.values()::stream)
            .map(separator -> sample(head, separator, isWholeFile))
            .toList();
    return adopt(
        among(samples)
            .or(
                () ->
                    best(samples.stream().flatMap(sample -> withoutDestinations(sample).stream())))
            .orElse(new Found(Layout.LIST, List.of())));
  }

  /** For the first rows of a sheet, all of one width. Empty when they hold no links. */
  Optional<Found> of(List<List<String>> rows) {
    return among(List.of(new Sample('\t', rows)))
        .or(
            () ->
                Optional.of(new Found(Layout.LIST, List.of()))
                    .filter(
                        _ ->
                            rows.stream()
                                .anyMatch(
                                    row -> !row.isEmpty() && Addresses.isOne(row.getFirst()))));
  }

  Optional<Found> anyTableIn(List<List<String>> rows) {
    return withoutDestinations(new Sample('\t', rows));
  }

  /** Notes its columns, and asks about those that could change where a link leads. */
  Layout adopt(Found found) {
    Layout layout = found.layout();
    if (layout.isLog()) {
      return layout;
    }
    meanings.noteTable(layout.header(), layout.width(), layout.places());
    if (couldBeAList(found)) {
      String name = nameOf(layout.separator());
      pass.questions()
          .ask(
              "separator",
              "Every row has a '"
                  + layout.separator()
                  + "', which may end the URL or be part of it. Does it separate columns?",
              List.of(name, Hints.NO_SEPARATOR));
    } else {
      new Doubts(pass, found).ask();
    }
    return layout;
  }

  private Optional<Found> among(List<Sample> samples) {
    return best(samples.stream().flatMap(sample -> asLog(sample).stream()))
        .or(() -> best(samples.stream().flatMap(this::byName)))
        .or(() -> tidiest(samples.stream().flatMap(sample -> byContent(sample).stream()).toList()));
  }

  private Optional<Found> tidiest(List<Found> all) {
    long most = all.stream().mapToLong(Layouts::tidyRows).max().orElse(0);
    List<Found> tidiest = all.stream().filter(found -> tidyRows(found) == most).toList();
    if (tidiest.size() > 1) {
      pass.questions()
          .ask(
              "separator",
              "The rows can be split in several ways. What separates the columns?",
              Stream.concat(
                      tidiest.stream().map(found -> nameOf(found.layout().separator())),
                      Stream.of(Hints.NO_SEPARATOR))
                  .toList());
    }
    return best(tidiest.stream());
  }

  private static String nameOf(char separator) {
    return Maps.filterValues(Hints.SEPARATORS, one -> one == separator).keySet().iterator().next();
  }

  /** The wrong separator, which URLs and titles hold here and there, gives few. */
  private static long tidyRows(Found found) {
    return found.rows().stream()
        .filter(
            row ->
                row.size() == found.layout().width()
                    && row.stream().anyMatch(Addresses::isOne)
                    && row.stream()
                        .noneMatch(
                            cell ->
                                cell.contains("\t")
                                    || (Addresses.isOne(cell) && cell.contains("\""))))
        .count();
  }

  /** The first of those that make sense of the most columns. */
  private static Optional<Found> best(Stream<Found> all) {
    return all.max(
        Comparator.<Found>comparingInt(found -> found.layout().places().size())
            .thenComparingInt(found -> found.layout().width()));
  }

  private static Found found(Sample sample, int rowsAbove, int width, Map<Column, Integer> places) {
    var layout =
        new Layout(
            sample.separator(),
            rowsAbove == 0 ? List.of() : sample.rows().get(rowsAbove - 1),
            rowsAbove,
            width,
            places,
            false);
    return new Found(
        layout,
        sample.rows().stream()
            .skip(rowsAbove)
            .filter(row -> !layout.isEmptyOrHeader(-1, row))
            .toList());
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

  /** YOURLS's log, with its header or without. */
  private static Optional<Found> asLog(Sample sample) {
    for (int i = 0; i < sample.rows().size(); i++) {
      List<String> cells = sample.rows().get(i);
      boolean isHeader = YourlsTables.isLog(cells);
      if (isHeader || (i == 0 && YourlsTables.looksLogged(cells))) {
        return Optional.of(
            new Found(
                new Layout(
                    sample.separator(),
                    isHeader ? cells : List.of(),
                    isHeader ? i + 1 : 0,
                    cells.size(),
                    YourlsTables.placesInLog(isHeader ? cells : YourlsTables.LOG),
                    true),
                List.of()));
      }
    }
    return Optional.empty();
  }

  /** A header names the column of destinations, and comes before the first row of links. */
  private Stream<Found> byName(Sample sample) {
    List<Found> found = new ArrayList<>();
    boolean isBelowLinks = false;
    for (int i = 0; i < sample.rows().size(); i++) {
      List<String> cells = sample.rows().get(i);
      Map<Column, Integer> places = meanings.placesAmong(cells);
      isBelowLinks |= cells.stream().anyMatch(Addresses::isOne);
      if (cells.stream()
          .anyMatch(cell -> Addresses.startsWithOne(cell) || Addresses.isFull(cell))) {
        if (!found.isEmpty()) {
          break;
        }
      } else if (places.containsKey(Column.URL)
          && !cells.get(requireNonNull(places.get(Column.URL))).isEmpty()
          && (places.size() > 1 || !isBelowLinks)) {
        found.add(found(sample, i + 1, cells.size(), places));
      }
    }
    return found.stream();
  }

  /** For a table whose destinations have another name, or that has no header. */
  private Optional<Found> byContent(Sample sample) {
    List<List<String>> links =
        sample.rows().stream().filter(row -> row.stream().anyMatch(Addresses::isOne)).toList();
    if (links.isEmpty() || links.stream().anyMatch(row -> row.size() == 1)) {
      return Optional.empty();
    }
    List<String> first = links.getFirst();
    List<Integer> urls = Doubts.addressColumns(links);
    int rowsAbove = headerAbove(sample.rows().subList(0, sample.rows().indexOf(first)), first);
    List<String> header = rowsAbove == 0 ? List.of() : sample.rows().get(rowsAbove - 1);
    int width =
        rowsAbove == 0 ? links.stream().mapToInt(List::size).max().orElseThrow() : header.size();
    Map<Column, Integer> places =
        meanings.placesAmong(rowsAbove == 0 ? Collections.nCopies(width, "") : header);
    if (rowsAbove == 0) {
      List<String> known = yourlsNames(first, urls);
      Column.placesAmong(known)
          .forEach(
              (column, place) -> {
                if (!meanings.isChosen(header, place)) {
                  places.putIfAbsent(column, place);
                }
              });
      List<Integer> shortened =
          urls.stream()
              .filter(place -> Doubts.cellsAt(links, place).allMatch(Addresses::isOfAShortener))
              .toList();
      if (urls.size() == 2
          && shortened.size() == 1
          && !meanings.isChosen(header, shortened.getFirst())) {
        places.putIfAbsent(Column.SHORT_URL, shortened.getFirst());
      }
    }
    List<Integer> open =
        urls.stream()
            .filter(place -> !places.containsValue(place) && !meanings.isChosen(header, place))
            .toList();
    if (open.size() == 1) {
      places.putIfAbsent(Column.URL, open.getFirst());
    }
    Found found = found(sample, rowsAbove, width, places);
    // Commas that come and go are the URLs' own.
    return couldBeAList(found) && links.stream().anyMatch(row -> row.size() != first.size())
        ? Optional.empty()
        : Optional.of(found);
  }

  /**
   * The number of the fullest row that has a name over each of the first link's addresses, or 0.
   */
  private static int headerAbove(List<List<String>> above, List<String> first) {
    ToLongFunction<List<String>> filled =
        row -> row.stream().filter(cell -> !cell.isEmpty()).count();
    return above.stream()
        .filter(
            row ->
                row.size() >= first.size()
                    && filled.applyAsLong(row) > 1
                    && IntStream.range(0, first.size())
                        .filter(place -> Addresses.isFull(first.get(place)))
                        .allMatch(
                            place ->
                                NAME.matcher(row.get(place)).matches()
                                    || row.get(place).contains(" ")))
        .max(Comparator.comparingLong(filled))
        .map(row -> above.indexOf(row) + 1)
        .orElse(0);
  }

  /** So that its columns can be shown, and the user can say which holds the destinations. */
  private Optional<Found> withoutDestinations(Sample sample) {
    List<List<String>> rows =
        sample.rows().stream().filter(row -> !String.join("", row).isEmpty()).toList();
    if (rows.size() < 2
        || rows.getFirst().size() < 2
        || rows.stream()
            .anyMatch(
                row ->
                    row.size() != rows.getFirst().size()
                        || row.stream().anyMatch(Addresses::isOne))) {
      return Optional.empty();
    }
    return Optional.of(
        found(
            sample,
            sample.rows().indexOf(rows.getFirst()) + 1,
            rows.getFirst().size(),
            meanings.placesAmong(rows.getFirst())));
  }

  private boolean couldBeAList(Found found) {
    Layout layout = found.layout();
    return layout.width() > 1
        && layout.header().isEmpty()
        && layout.separator() != '\t'
        && !meanings.areChosen()
        && pass.hints().separator().isEmpty()
        && !layout.places().containsKey(Column.SHORT_URL)
        && found.rows().stream()
            .filter(row -> row.stream().anyMatch(Addresses::isOne))
            .allMatch(
                row ->
                    Addresses.isOne(row.getFirst())
                        && couldBeOneUrl(row)
                        && row.stream().skip(1).noneMatch(Addresses::startsWithOne));
  }

  private static List<String> yourlsNames(List<String> row, List<Integer> urls) {
    if (!urls.contains(1) || urls.contains(0)) {
      return List.of();
    } else if (row.size() >= YourlsTables.LINKS.size() && ADDRESS.matcher(row.get(4)).matches()) {
      return YourlsTables.LINKS;
    }
    return row.size() >= YOURLS_EXPORT.size() && row.getFirst().startsWith("/")
        ? YOURLS_EXPORT
        : List.of();
  }

  private static boolean couldBeOneUrl(List<String> row) {
    return !row.getLast().isEmpty() && row.stream().noneMatch(cell -> cell.contains(" "));
  }
}
