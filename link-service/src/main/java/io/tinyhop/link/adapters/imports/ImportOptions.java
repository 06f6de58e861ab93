package io.tinyhop.link.adapters.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.service.problems.Problem;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the caller says about a file. With no {@code dateOrder}, its dates have to show it. */
record ImportOptions(
    @Nullable String name,
    boolean dryRun,
    Optional<DateOrder> dateOrder,
    ZoneId zone,
    Charset charset,
    Optional<String> sheet,
    Map<String, Optional<Column>> columns) {
  static final String COLUMN = "column.";
  private static final int LONGEST_NAME = 200;

  static ImportOptions parse(
      @Nullable String name,
      @Nullable String dryRun,
      @Nullable String dateOrder,
      @Nullable String tz,
      @Nullable String charset,
      @Nullable String sheet,
      Iterable<Map.Entry<String, String>> parameters) {
    return new ImportOptions(
        Parameters.given(name).map(text -> LabelRules.cut(text, LONGEST_NAME)).orElse(null),
        dryRun != null
            && (dryRun.isEmpty()
                || Cells.flagOf(dryRun)
                    .orElseThrow(() -> Problem.invalid("dryRun", "must be true or false"))),
        Parameters.given(dateOrder).map(ImportOptions::orderOf),
        Parameters.given(tz).map(TimeRange::zoneOf).orElse(ZoneOffset.UTC),
        Parameters.given(charset).map(ImportOptions::charsetOf).orElse(UTF_8),
        Parameters.given(sheet),
        columnsIn(parameters));
  }

  private static Map<String, Optional<Column>> columnsIn(
      Iterable<Map.Entry<String, String>> parameters) {
    Map<String, Optional<Column>> columns = new HashMap<>();
    for (Map.Entry<String, String> parameter : parameters) {
      if (parameter.getKey().startsWith(COLUMN)) {
        Optional<Column> meaning =
            Parameters.given(parameter.getValue())
                .filter(field -> !field.equals("ignore"))
                .map(
                    field ->
                        Column.named(field)
                            .orElseThrow(
                                () ->
                                    Problem.invalid(
                                        parameter.getKey(),
                                        "must be ignore, or one of "
                                            + Column.all().stream()
                                                .map(Column::field)
                                                .collect(Collectors.joining(", ")))));
        if (meaning.isPresent() && columns.containsValue(meaning)) {
          throw Problem.invalid(parameter.getKey(), "means the same as another column");
        }
        columns.put(parameter.getKey().substring(COLUMN.length()).strip(), meaning);
      }
    }
    return columns;
  }

  private static DateOrder orderOf(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "dmy" -> DateOrder.DMY;
      case "mdy" -> DateOrder.MDY;
      default -> throw Problem.invalid("dateOrder", "must be dmy or mdy");
    };
  }

  private static Charset charsetOf(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw Problem.invalid(
          "charset", "must name an encoding, such as UTF-8, UTF-16 or windows-1252");
    }
  }
}
