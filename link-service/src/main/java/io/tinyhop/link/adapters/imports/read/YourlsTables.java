package io.tinyhop.link.adapters.imports.read;

import com.google.common.collect.Maps;
import io.tinyhop.link.parts.fields.LabelRules;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The rows of a dump of YOURLS. Its tables are known by their columns, since plugins add some and
 * the prefix can be any.
 */
final class YourlsTables {
  static final List<String> LINKS = List.of("keyword", "url", "title", "timestamp", "ip", "clicks");
  static final List<String> LOG =
      List.of(
          "click_id",
          "click_time",
          "shorturl",
          "referrer",
          "user_agent",
          "ip_address",
          "country_code");

  private static final int MOST_INSTALLATIONS = 50;
  private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d");

  /** The last three are in what a pull from Shlink brings. */
  private static final Map<Column, String> IN_LOG =
      Map.of(
          Column.CREATED_AT,
          "click_time",
          Column.CODE,
          "shorturl",
          Column.REFERRER,
          "referrer",
          Column.AGENT,
          "user_agent",
          Column.COUNTRY,
          "country_code",
          Column.BOT,
          "bot",
          Column.SHORT_URL,
          "link",
          Column.DOMAIN,
          "domain");

  private final Pass pass;
  private final Set<String> installations = new LinkedHashSet<>();
  private List<String> knownNames = List.of();
  private Map<Column, Integer> knownPlaces = Map.of();
  private long links;
  private boolean hasRows;

  YourlsTables(Pass pass) {
    this.pass = pass;
  }

  static boolean isLog(List<String> names) {
    return names.contains("click_time") && names.contains("shorturl");
  }

  static boolean looksLogged(List<String> row) {
    return row.size() >= LOG.size()
        && row.getFirst().matches("\\d+")
        && TIME.matcher(row.get(1)).matches()
        && !Addresses.isFull(row.get(2))
        && row.get(5).matches("[\\p{XDigit}.:]*");
  }

  static Map<Column, Integer> placesInLog(List<String> names) {
    return new HashMap<>(
        Maps.filterValues(Maps.transformValues(IN_LOG, names::indexOf), place -> place >= 0));
  }

  static boolean isWanted(List<String> names) {
    return isLog(names) || (names.contains("keyword") && names.contains("url"));
  }

  /** For a dump that names no columns. */
  static List<String> usualColumnsOf(String table) {
    return table.endsWith("url") ? LINKS : table.endsWith("log") ? LOG : List.of();
  }

  /** {@code table} is named with its database, if that is known. A row with a fault is rejected. */
  void add(String table, List<String> names, List<String> values, boolean isInUtc, String fault) {
    if (!isWanted(names)) {
      return;
    }
    String installation = table.replaceFirst("(url|log)$", "url");
    if (installations.size() < MOST_INSTALLATIONS) {
      installations.add(LabelRules.cut(installation, 200));
    }
    if (!pass.hints().table().map(installation::equals).orElse(true)) {
      return;
    }
    hasRows = true;
    if (!names.equals(knownNames)) {
      knownNames = names;
      knownPlaces = isLog(names) ? placesInLog(names) : pass.meanings().placesAmong(names);
    }
    Row row = Row.of(isLog(names) ? 0 : ++links, knownPlaces, values);
    if (isLog(names)) {
      pass.give(
          new Row(0, Row.Kind.VISIT, fault.isEmpty() ? row.cells() : Map.of(), List.of(), ""));
      return;
    }
    if (isInUtc) {
      row.cells()
          .computeIfPresent(
              Column.CREATED_AT,
              (_, time) ->
                  TIME.matcher(time).matches() && !time.startsWith("0000") ? time + "Z" : time);
    }
    pass.give(
        new Row(
            row.number(),
            fault.isEmpty() ? Row.Kind.LINK : Row.Kind.FAULTY,
            row.cells(),
            pass.meanings().noteFields(names, knownPlaces, values),
            fault));
  }

  void end() {
    if (installations.size() > 1 && !(pass.hints().table().isPresent() && hasRows)) {
      pass.questions()
          .ask(
              "table",
              "The dump holds several installations of YOURLS. Which is to come in?",
              List.copyOf(installations));
    } else if (!hasRows) {
      throw new UnreadableFileException(
          0,
          "The dump holds no links of YOURLS. Export its tables yourls_url and yourls_log, with their data.");
    }
  }
}
