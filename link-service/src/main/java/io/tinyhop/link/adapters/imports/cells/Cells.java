package io.tinyhop.link.adapters.imports.cells;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Row;
import io.tinyhop.service.problems.Problem;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values of one row. A cell that cannot be read is thrown as a {@link Problem}. */
public record Cells(Row row, DateOrder order, ZoneId zone) {
  private static final Set<String> NOTHING =
      Set.of(
          "null",
          "\\n",
          "n/a",
          "na",
          "-",
          "–",
          "—",
          "none",
          "never",
          "unlimited",
          "0000-00-00",
          "0000-00-00 00:00:00");

  /** An offset can take a time of the year 0 into the year before, which RFC 3339 cannot write. */
  private static final Instant EARLIEST = Instant.parse("0000-01-01T00:00:00Z");

  /** The largest rules that a link may have are under half of this. */
  private static final int MOST_TOKENS = 25_000;

  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxTokenCount(MOST_TOKENS).build())
              .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
              .build());
  private static final Set<String> YES = Set.of("true", "yes", "y", "1", "on", "x", "t");
  private static final Set<String> NO = Set.of("false", "no", "n", "0", "off", "f");

  /** A count is whole, so a point before three digits separates thousands. */
  private static final Pattern COUNT =
      Pattern.compile(
          "\\+?(\\d{1,15}|[1-9]\\d{0,2}(?:[,.'’_\\h]\\d{3}){1,4}|[1-9]\\d?(?:,\\d\\d){1,5},\\d{3})(?:[.,]00?)?");

  private static final Pattern EXPONENT =
      Pattern.compile("\\d([.,]\\d{1,15})?[eE]\\+?(0?\\d|1[0-4])");

  /** Absent also where the cell has a word for nothing. */
  public Optional<String> value(Column column) {
    return row.get(column).filter(text -> !NOTHING.contains(text.toLowerCase(Locale.ROOT)));
  }

  public Optional<Instant> time(Column column) {
    return value(column)
        .map(
            text -> {
              try {
                Instant time = Dates.parse(text, order, zone);
                return time.isBefore(EARLIEST) ? EARLIEST : time;
              } catch (DateTimeException e) {
                throw unreadable(
                    column, text, "a date, such as 2026-03-01 or 2026-03-01T09:15:00Z");
              }
            });
  }

  public Optional<Long> count(Column column) {
    return value(column)
        .map(
            text -> {
              if (EXPONENT.matcher(text).matches()) {
                return Math.round(Double.parseDouble(text.replace(',', '.')));
              }
              Matcher count = COUNT.matcher(text);
              if (!count.matches()) {
                throw unreadable(column, text, "a whole number");
              }
              return count
                  .group(1)
                  .chars()
                  .filter(Character::isDigit)
                  .asLongStream()
                  .reduce(0, (sum, digit) -> sum * 10 + digit - '0');
            });
  }

  public Optional<Boolean> flag(Column column) {
    return value(column)
        .map(text -> flagOf(text).orElseThrow(() -> unreadable(column, text, "true or false")));
  }

  public Optional<JsonNode> tree(Column column) {
    return value(column)
        .map(
            text -> {
              try {
                return JSON.readTree(text);
              } catch (StreamConstraintsException e) {
                throw Problem.invalid(column.toString(), "is far larger than a link may have");
              } catch (JsonProcessingException e) {
                throw unreadable(column, text, "JSON");
              }
            });
  }

  public static Optional<Boolean> flagOf(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    return YES.contains(word) || NO.contains(word)
        ? Optional.of(YES.contains(word))
        : Optional.empty();
  }

  /** A JSON array, or else items between commas, or else between bars. */
  public List<String> list(Column column) {
    return row.get(column).stream()
        .flatMap(Cells::itemsOf)
        .map(Row::trimmed)
        .filter(item -> !item.isEmpty())
        .distinct()
        .limit(Row.MOST_ITEMS)
        .toList();
  }

  private static Stream<String> itemsOf(String text) {
    if (text.equals("[]") || text.startsWith("[\"") || text.startsWith("[{")) {
      try {
        return JSON.reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .readTree(text)
            .valueStream()
            .map(item -> item.isObject() ? item.path("name") : item)
            .map(item -> item.isContainerNode() ? item.toString() : item.asText(""));
      } catch (JsonProcessingException e) {
        return Stream.of(text);
      }
    }
    return Splitter.on(text.contains(",") ? ',' : '|').splitToStream(text);
  }

  private static Problem unreadable(Column column, String text, String expected) {
    return Problem.invalid(
        column.toString(),
        "'" + text.substring(0, Math.min(text.length(), 40)) + "' is not " + expected);
  }
}
