package io.tinyhop.link.adapters.exports;

import com.fasterxml.jackson.annotation.JsonValue;
import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.tinyhop.link.parts.fields.LinkField;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.views.LinkView;
import io.tinyhop.links.LinkTerms;
import io.vertx.core.json.JsonArray;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A link in an export: each of its fields, and what else an import needs in order to restore it.
 */
record ExportedLink(@JsonValue Map<String, @Nullable Object> columns) {
  /** Programs may read these by position. A field that is not among them comes after them. */
  private static final List<String> RELEASED =
      List.of(
          "shortUrl domain code url title tags createdAt expiresAt clicks botClicks maxClicks usedClicks private viewers hasPassword passwordHash redirectStatus forwardQuery status"
              .split(" "));

  static final List<String> HEADER =
      Stream.of(
              RELEASED.stream(),
              Stream.of("formerCodes"),
              LinkFields.ALL.stream().map(LinkField::shownName))
          .flatMap(Function.identity())
          .distinct()
          .toList();

  static ExportedLink of(LinkView view, LinkTerms terms, long used) {
    Map<String, @Nullable Object> columns = new LinkedHashMap<>();
    HEADER.forEach(name -> columns.put(name, view.fields().get(name)));
    columns.putAll(
        Map.of(
            "shortUrl",
            view.shortUrl(),
            "domain",
            view.domain(),
            "code",
            view.code(),
            "createdAt",
            view.createdAt(),
            "clicks",
            view.clicks(),
            "botClicks",
            view.botClicks(),
            "status",
            view.status(),
            "formerCodes",
            view.formerCodes()));
    columns.put("usedClicks", terms.maxClicks() == null ? null : used);
    columns.put("passwordHash", terms.passwordHash());
    return new ExportedLink(columns);
  }

  List<String> cells() {
    return columns.values().stream()
        .map(value -> value instanceof List<?> items ? cellOf(items) : Objects.toString(value, ""))
        .map(Formulas::disarmed)
        .toList();
  }

  /** With commas, unless they would split it wrongly. */
  private static String cellOf(List<?> items) {
    boolean plain =
        items.stream()
            .allMatch(
                item ->
                    item instanceof String text
                        && !text.contains(",")
                        && !text.contains("|")
                        && !text.startsWith("["));
    return plain
        ? items.stream().map(String::valueOf).collect(Collectors.joining(", "))
        : new JsonArray(items).encode();
  }
}
