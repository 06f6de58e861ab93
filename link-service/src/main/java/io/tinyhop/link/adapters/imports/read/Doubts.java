package io.tinyhop.link.adapters.imports.read;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks about the columns that were not understood, and could be the destinations or the codes. */
record Doubts(Pass pass, Layouts.Found table) {
  private static final Pattern CODE = Pattern.compile("/?[\\p{L}\\p{N}_.~-]{1,100}/?");
  private static final Pattern NAMES_A_CODE =
      Pattern.compile("short|code|slug|alias|key|path|link|kurz|kürzel");
  private static final Pattern NAMES_NO_CODE =
      Pattern.compile(
          "|.*id|no|nr|number|row|recipient|.*name|campaign|notes?|owner|user|email|ip|.*at|.*date");

  /**
   * Those in which most links have an address. Mere names of sites count only where no column has
   * more.
   */
  static List<Integer> addressColumns(List<List<String>> links) {
    int width = links.stream().mapToInt(List::size).max().orElse(0);
    List<Integer> all =
        IntStream.range(0, Math.min(width, Row.MOST_ITEMS))
            .filter(
                place -> 2 * cellsAt(links, place).filter(Addresses::isOne).count() >= links.size())
            .boxed()
            .toList();
    List<Integer> full =
        all.stream().filter(place -> cellsAt(links, place).anyMatch(Addresses::isFull)).toList();
    return full.isEmpty() ? all : full;
  }

  static Stream<String> cellsAt(List<List<String>> rows, int place) {
    return rows.stream()
        .filter(row -> place < row.size())
        .map(row -> row.get(place))
        .filter(cell -> !cell.isEmpty());
  }

  void ask() {
    Map<Column, Integer> places = table.layout().places();
    List<List<String>> links =
        table.rows().stream().filter(row -> row.stream().anyMatch(Addresses::isOne)).toList();
    List<Integer> open =
        IntStream.range(0, table.layout().width())
            .filter(
                place ->
                    !places.containsValue(place)
                        && !pass.meanings().isChosen(table.layout().header(), place))
            .boxed()
            .toList();
    Integer destinations = places.get(Column.URL);
    if (destinations == null) {
      askForDestinations(links, open);
    } else if (!places.containsKey(Column.CODE)
        && !places.containsKey(Column.SHORT_URL)
        && !places.containsKey(Column.CUSTOM_URLS)) {
      List<Integer> shortLinks =
          open.stream().filter(place -> areShortLinks(links, place)).toList();
      shortLinks.forEach(
          place ->
              ask(
                  place,
                  "Does '%s' hold the short links, whose codes are to be kept?",
                  "shortUrl",
                  "ignore"));
      open.stream()
          .filter(place -> shortLinks.isEmpty() && mayBeCodes(links, place, destinations))
          .limit(1)
          .forEach(place -> ask(place, "Does '%s' hold the links' codes?", "code", "ignore"));
    }
  }

  private void askForDestinations(List<List<String>> links, List<Integer> open) {
    List<Integer> addresses =
        addressColumns(links).stream()
            .filter(place -> !pass.meanings().isChosen(table.layout().header(), place))
            .toList();
    if (addresses.isEmpty()) {
      open.forEach(
          place ->
              ask(place, "No column seems to hold the destinations. Does '%s'?", "ignore", "url"));
    }
    int shortest =
        addresses.stream()
            .filter(place -> addresses.size() > 1 && areShortLinks(links, place))
            .min(
                Comparator.comparingInt(
                    place -> cellsAt(links, place).mapToInt(String::length).sum()))
            .orElse(-1);
    for (int place : addresses) {
      ask(
          place,
          "It is not clear which column holds the destinations. What is '%s'?",
          place == shortest ? "shortUrl" : "url",
          place == shortest ? "url" : "shortUrl",
          "ignore");
    }
  }

  private static boolean areShortLinks(List<List<String>> links, int place) {
    return areDistinct(links, place)
        && 2
                * cellsAt(links, place)
                    .filter(cell -> Addresses.hostOfShortLink(cell).isPresent())
                    .count()
            > cellsAt(links, place).count();
  }

  /**
   * Numbers and dates behind the destinations are no reason to ask, nor is a column of recipients.
   */
  private boolean mayBeCodes(List<List<String>> links, int place, int destinations) {
    List<String> header = table.layout().header();
    if (!areDistinct(links, place)
        || 2 * cellsAt(links, place).filter(CODE.asMatchPredicate()).count()
            <= cellsAt(links, place).count()) {
      return false;
    }
    if (header.isEmpty()) {
      return true;
    }
    String name = Column.plain(Meanings.nameIn(header, place));
    boolean leadAlike = links.size() > 1 && cellsAt(links, destinations).distinct().count() == 1;
    return NAMES_A_CODE.matcher(name).find()
        || (!NAMES_NO_CODE.matcher(name).matches()
            && !leadAlike
            && (place < destinations
                || cellsAt(links, place).anyMatch(cell -> !cell.matches("[1-9][\\d./-]*|0"))));
  }

  private static boolean areDistinct(List<List<String>> links, int place) {
    long filled = cellsAt(links, place).count();
    return filled > 0 && 10 * cellsAt(links, place).distinct().count() >= 9 * filled;
  }

  private void ask(int place, String message, String... choices) {
    String name = Meanings.nameIn(table.layout().header(), place);
    pass.questions().ask("column." + name, message.replace("%s", name), List.of(choices));
  }
}
