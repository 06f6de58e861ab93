package io.tinyhop.link.adapters.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Hints;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.service.problems.Problem;
import io.vertx.core.MultiMap;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * What the caller says about an import. With no {@code dateOrder}, its dates have to show it.
 *
 * @param domain as keys have it, for the rows that name none that is set up
 */
record ImportOptions(
    @Nullable String name,
    boolean dryRun,
    Optional<DateOrder> dateOrder,
    ZoneId zone,
    Hints hints,
    Map<String, Optional<Column>> columns,
    Optional<String> domain,
    boolean isPrivate,
    List<String> tags,
    boolean keepsOwners) {
  static final String COLUMN = "column.";
  private static final int LONGEST_NAME = 200;

  /** The query of both ways to start one. */
  public static class Query {
    @RestQuery public @Nullable String name;
    @RestQuery public @Nullable String dryRun;
    @RestQuery public @Nullable String dateOrder;
    @RestQuery public @Nullable String tz;
    @RestQuery public @Nullable String charset;
    @RestQuery public @Nullable String separator;
    @RestQuery public @Nullable String sheet;
    @RestQuery public @Nullable String table;
    @RestQuery public @Nullable String hiddenRows;
    @RestQuery public @Nullable String hyperlinks;
    @RestQuery public @Nullable String domain;

    @RestQuery("private")
    public @Nullable String isPrivate;

    @RestQuery public @Nullable List<String> tag;
    @RestQuery public @Nullable String owners;
  }

  /** Only the parameters as they came tell a bare {@code ?dryRun} from none. */
  static ImportOptions parse(Query query, MultiMap parameters, LinkAddresses addresses) {
    var hints =
        new Hints(
            Parameters.given(query.charset).map(ImportOptions::charsetOf).orElse(UTF_8),
            oneOf(
                "separator",
                query.separator,
                "comma",
                "semicolon",
                "tab",
                "bar",
                Hints.NO_SEPARATOR),
            Parameters.given(query.sheet),
            Parameters.given(query.table),
            oneOf("hiddenRows", query.hiddenRows, "import", "skip").map("import"::equals),
            oneOf("hyperlinks", query.hyperlinks, "text", "target").map("target"::equals));
    return new ImportOptions(
        Parameters.given(query.name).map(text -> LabelRules.cut(text, LONGEST_NAME)).orElse(null),
        isOn("dryRun", parameters),
        oneOf("dateOrder", query.dateOrder, "dmy", "mdy")
            .map(order -> DateOrder.valueOf(order.toUpperCase(Locale.ROOT))),
        Parameters.given(query.tz).map(TimeRange::zoneOf).orElse(ZoneOffset.UTC),
        hints,
        columnsIn(parameters),
        Parameters.given(query.domain).map(addresses::domainOf),
        isOn("private", parameters),
        LabelRules.tags(
            "tag",
            requireNonNullElse(query.tag, List.<String>of()).stream()
                .filter(tag -> !tag.isBlank())
                .toList()),
        oneOf("owners", query.owners, "keep").isPresent());
  }

  private static boolean isOn(String name, MultiMap parameters) {
    String text = parameters.get(name);
    return text != null
        && (text.isEmpty()
            || Cells.flagOf(text)
                .orElseThrow(() -> Problem.invalid(name, "must be true or false")));
  }

  private static Optional<String> oneOf(String name, @Nullable String given, String... choices) {
    Optional<String> choice = Parameters.given(given).map(text -> text.toLowerCase(Locale.ROOT));
    if (choice.isPresent() && !List.of(choices).contains(choice.get())) {
      throw Problem.invalid(name, "must be " + String.join(" or ", choices));
    }
    return choice;
  }

  private static Map<String, Optional<Column>> columnsIn(MultiMap parameters) {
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

  private static Charset charsetOf(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw Problem.invalid(
          "charset", "must name an encoding, such as UTF-8, UTF-16 or windows-1252");
    }
  }
}
