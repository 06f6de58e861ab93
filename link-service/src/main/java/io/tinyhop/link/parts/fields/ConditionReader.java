package io.tinyhop.link.parts.fields;

import static io.tinyhop.link.parts.fields.JsonObjects.requireObject;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.rules.When;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.visitors.Agent;
import io.tinyhop.visitors.Countries;
import io.tinyhop.visitors.Network;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the conditions of a rule, which are its {@code when}. */
public final class ConditionReader {
  private static final List<String> COUNTRIES =
      Stream.concat(Stream.of(Locale.getISOCountries()), Stream.of("XK", Countries.UNKNOWN))
          .toList();
  private static final Pattern LANGUAGE = Pattern.compile("[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,4}");
  private static final List<String> CONDITIONS =
      List.of(
          "systems",
          "devices",
          "browsers",
          "countries",
          "languages",
          "networks",
          "query",
          "from",
          "until");

  private ConditionReader() {}

  static When read(String place, JsonNode when) {
    requireObject(place, when, CONDITIONS);
    var read =
        new When(
            texts(place, when, "systems", ConditionReader::system),
            texts(place, when, "devices", ConditionReader::device),
            texts(place, when, "browsers", ConditionReader::browser),
            texts(place, when, "countries", ConditionReader::country),
            texts(
                place,
                when,
                "languages",
                (at, text) ->
                    checked(
                        at,
                        text,
                        LANGUAGE.matcher(text).matches(),
                        "a language such as de or de-AT")),
            texts(
                place,
                when,
                "networks",
                (at, text) ->
                    checked(
                        at,
                        text,
                        Network.parse(text).isPresent(),
                        "a network such as 192.0.2.0/24")),
            query(place + ".query", when.path("query")),
            time(place + ".from", when.path("from")),
            time(place + ".until", when.path("until")));
    Instant from = read.from();
    if (read.equals(new When(null, null, null, null, null, null, null, null, null))) {
      throw Problem.invalid(place, "needs a condition");
    } else if (from != null && read.until() != null && !from.isBefore(read.until())) {
      throw Problem.invalid(place + ".until", "must be later than the start");
    }
    return read;
  }

  public static String system(String place, String typed) {
    return among(
        Agent.SYSTEM_NAMES, place, typed, "one of " + String.join(", ", Agent.SYSTEM_NAMES));
  }

  public static String device(String place, String typed) {
    return among(
        Agent.DEVICE_NAMES, place, typed, "one of " + String.join(", ", Agent.DEVICE_NAMES));
  }

  public static String browser(String place, String typed) {
    return among(
        Agent.BROWSER_NAMES, place, typed, "one of " + String.join(", ", Agent.BROWSER_NAMES));
  }

  public static String country(String place, String typed) {
    return among(COUNTRIES, place, typed, "a country's two letters, such as GB or DE");
  }

  /** Returns the name as statistics spell it. */
  private static String among(List<String> names, String place, String typed, String expected) {
    return names.stream()
        .filter(typed::equalsIgnoreCase)
        .findAny()
        .orElseGet(() -> checked(place, typed, false, expected));
  }

  private static String checked(String place, String text, boolean isRight, String expected) {
    if (!isRight) {
      throw Problem.invalid(
          place, "has '" + LabelRules.cut(text, 50) + "', which is not " + expected);
    }
    return text;
  }

  private static @Nullable List<String> texts(
      String outer, JsonNode when, String name, BinaryOperator<String> check) {
    JsonNode list = when.path(name);
    String place = outer + "." + name;
    if (isAbsent(list)) {
      return null;
    } else if (!list.isArray()
        || list.isEmpty()
        || !list.valueStream().allMatch(JsonNode::isTextual)) {
      throw Problem.invalid(place, "must be a list of one or more strings");
    }
    return list.valueStream()
        .map(text -> check.apply(place, text.textValue().strip()))
        .distinct()
        .toList();
  }

  private static @Nullable List<When.Parameter> query(String place, JsonNode query) {
    if (isAbsent(query)) {
      return null;
    } else if (!query.isObject()
        || query.isEmpty()
        || query.has("")
        || !query.valueStream().allMatch(value -> value.isTextual() || value.isNull())) {
      throw Problem.invalid(place, "must name one or more parameters, each with a string or null");
    }
    return query
        .propertyStream()
        .map(pair -> new When.Parameter(pair.getKey(), pair.getValue().textValue()))
        .toList();
  }

  private static @Nullable Instant time(String place, JsonNode time) {
    try {
      return isAbsent(time)
          ? null
          : Optional.of(
                  OffsetDateTime.parse(time.asText()).toInstant().truncatedTo(ChronoUnit.MILLIS))
              .filter(parsed -> parsed.isAfter(Instant.EPOCH) && parsed.isBefore(LinkTerms.NEVER))
              .orElseThrow();
    } catch (DateTimeException | NoSuchElementException e) {
      throw Problem.invalid(
          place, "must be an RFC 3339 time after 1970, such as 2030-01-31T09:00:00Z");
    }
  }

  private static boolean isAbsent(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }
}
