package io.tinyhop.link.adapters.imports.read;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The links in JSON Lines, in any number of pages of a shortener's API, or in phpMyAdmin's JSON.
 */
final class JsonRows {
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(20).maxNameLength(1000).build())
              .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
              .build());

  /** Fields that hold a page's links. */
  private static final Pattern HOLDER = Pattern.compile("shortUrls|data|links|items|link_\\d+");

  private static final Set<String> PAGE_DETAILS = Set.of("stats", "pagination");
  private static final Set<String> LINK_DETAILS = Set.of("meta", "visitsSummary");

  private final RowMeter text;
  private final Pass pass;
  private @Nullable YourlsTables dump;
  private String table = "";
  private List<String> knownNames = List.of();
  private Map<Column, Integer> knownPlaces = Map.of();

  JsonRows(RowMeter text, Pass pass) {
    this.text = text;
    this.pass = pass;
  }

  void read(String head) throws IOException {
    if (startsWithALineOfOneLink(head)) {
      readLines();
      return;
    }
    try {
      readAll(JSON.createParser(text));
      if (dump != null) {
        dump.end();
      }
    } catch (JacksonException e) {
      String place = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw new UnreadableFileException(
          text.currentRow(), "The file is not valid JSON" + place + ", or nests deeper than 20.");
    }
  }

  private static boolean startsWithALineOfOneLink(String head) {
    try {
      JsonNode first = JSON.readTree(head.stripLeading().lines().findFirst().orElse(""));
      return first.isObject()
          && first.propertyStream().noneMatch(field -> HOLDER.matcher(field.getKey()).matches());
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  /** One broken line then costs one row. */
  private void readLines() throws IOException {
    var lines = new BufferedReader(text);
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      try (JsonParser parser = JSON.createParser(line)) {
        if (line.isBlank()) {
          text.endRow();
        }
        readAll(parser);
      } catch (JacksonException e) {
        pass.give(Row.faulty(text.endRow(), List.of(), "The line is not valid JSON."));
      }
    }
  }

  private void readAll(JsonParser parser) throws IOException {
    while (parser.nextToken() != null) {
      readValue(parser);
    }
  }

  private void readValue(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_ARRAY -> {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          readValue(parser);
        }
      }
      case START_OBJECT -> readObject(parser, false);
      default -> give(List.of("url"), List.of(parser.getText()));
    }
  }

  private void readObject(JsonParser parser, boolean mayBeEmpty) throws IOException {
    List<String> names = new ArrayList<>();
    List<String> values = new ArrayList<>();
    boolean isPage = false;
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      boolean nests = parser.nextToken().isStructStart();
      if (nests && HOLDER.matcher(name).matches()) {
        isPage = true;
        table = valueOf("database", names, values) + "." + valueOf("name", names, values);
        if (parser.isExpectedStartObjectToken()) {
          readObject(parser, true);
        } else {
          readValue(parser);
        }
        continue;
      }
      isPage |= nests && PAGE_DETAILS.contains(name);
      if (!LINK_DETAILS.contains(name)) {
        addField(name, parser, names, values);
      } else if (parser.isExpectedStartObjectToken()) {
        for (String detail; (detail = parser.nextFieldName()) != null; ) {
          parser.nextToken();
          addField(detail, parser, names, values);
        }
      } else {
        parser.skipChildren();
      }
    }
    if (valueOf("type", names, values).equals("header")
        && valueOf("comment", names, values).toLowerCase(Locale.ROOT).contains("phpmyadmin")) {
      dump = new YourlsTables(pass);
    } else if (dump != null) {
      text.endRow();
      dump.add(table, names, values, /* isInUtc= */ false, "");
    } else if (YourlsTables.isLog(names)) {
      pass.give(
          Row.of(text.endRow(), YourlsTables.placesInLog(names), values).as(Row.Kind.VISIT, ""));
    } else if (placesOf(names).containsKey(Column.URL)
        || !(isPage || (mayBeEmpty && names.isEmpty()))) {
      give(names, values);
    }
  }

  private static String valueOf(String name, List<String> names, List<String> values) {
    return names.contains(name) ? values.get(names.indexOf(name)) : "";
  }

  private void give(List<String> names, List<String> values) {
    Map<Column, Integer> places = placesOf(names);
    long number = text.endRow();
    pass.give(
        new Row(
            number,
            Row.Kind.LINK,
            Row.of(number, places, values).cells(),
            pass.meanings().noteFields(names, places, values),
            ""));
  }

  /** Nearly every link has the fields of the one before. */
  private Map<Column, Integer> placesOf(List<String> names) {
    if (!names.equals(knownNames)) {
      knownNames = names;
      knownPlaces = pass.meanings().placesAmong(names);
    }
    return knownPlaces;
  }

  private void addField(String name, JsonParser value, List<String> names, List<String> values)
      throws IOException {
    if (names.size() == Row.MOST_ITEMS) {
      throw new UnreadableFileException(text.currentRow(), "The row has over 1,000 fields.");
    }
    names.add(name);
    values.add(cellOf(value));
  }

  /** A list or an object stays text, as a tree of it could take thirty times as much. */
  private static String cellOf(JsonParser value) throws IOException {
    if (!value.currentToken().isStructStart()) {
      return JSON.<JsonNode>readTree(value).asText("");
    }
    var cell = new StringWriter();
    try (var copy = JSON.createGenerator(cell)) {
      copy.copyCurrentStructure(value);
    }
    return cell.toString();
  }
}
