package io.tinyhop.link.adapters.peers.shlink.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.service.problems.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns Shlink's rules into the JSON of Tinyhop's. A condition that has no counterpart is refused.
 */
public final class ShlinkRules {
  static final List<String> MOBILE = List.of("phone", "tablet");
  static final String OTHER_SYSTEM = "other-system";

  private static final Pattern WILDCARDS = Pattern.compile("((?:\\d{1,3}\\.){0,3})\\*(?:\\.\\*)*");

  private ShlinkRules() {}

  public static JsonNode read(JsonNode given) {
    if (!given.isArray()) {
      throw Problem.invalid("redirectRules", "must be a list");
    }
    ArrayNode rules = JsonNodeFactory.instance.arrayNode();
    given
        .valueStream()
        .sorted(Comparator.comparingInt(rule -> rule.path("priority").asInt()))
        .forEach(
            rule -> {
              ObjectNode when =
                  rules.addObject().<ObjectNode>set("url", rule.get("longUrl")).putObject("when");
              rule.path("conditions").forEach(condition -> add(condition, when));
            });
    return rules;
  }

  private static void add(JsonNode condition, ObjectNode when) {
    String type = condition.path("type").asText();
    String key = condition.path("matchKey").asText("");
    String value = condition.path("matchValue").asText("");
    switch (type) {
      case "device" -> {
        switch (value) {
          case "mobile" -> putList(when, "devices", MOBILE);
          case "desktop", "phone", "tablet", "other" -> putList(when, "devices", List.of(value));
          default ->
              putList(when, "systems", List.of(value.equals(OTHER_SYSTEM) ? "other" : value));
        }
      }
      case "browser" -> putList(when, "browsers", List.of(value.replace('_', ' ')));
      case "language" -> putList(when, "languages", List.of(value.replace('_', '-')));
      case "geolocation-country-code" -> putList(when, "countries", List.of(value));
      case "ip-address" -> putList(when, "networks", List.of(networkOf(value)));
      case "query-param" -> unset(when.withObjectProperty("query"), key).put(key, value);
      case "valueless-query-param" -> unset(when.withObjectProperty("query"), key).put(key, "");
      case "any-value-query-param" -> unset(when.withObjectProperty("query"), key).putNull(key);
      case "after-date" -> unset(when, "from").put("from", value);
      case "before-date" -> unset(when, "until").put("until", value);
      default ->
          throw Problem.invalid(
              "redirectRules",
              "have a condition of the type '"
                  + LabelRules.cut(type, 40)
                  + "', which Tinyhop cannot test");
    }
  }

  private static void putList(ObjectNode when, String name, List<String> values) {
    values.forEach(unset(when, name).putArray(name)::add);
  }

  /** Shlink would ask for both, and a list here asks for either. */
  private static ObjectNode unset(ObjectNode holder, String name) {
    if (holder.has(name)) {
      throw Problem.invalid(
          "redirectRules", "have two conditions on " + LabelRules.cut(name, 40) + " in one rule");
    }
    return holder;
  }

  /** 192.0.*.* is 192.0.0.0/16. */
  private static String networkOf(String address) {
    Matcher wild = WILDCARDS.matcher(address);
    return wild.matches()
        ? address.replace('*', '0')
            + "/"
            + Byte.SIZE * wild.group(1).chars().filter(c -> c == '.').count()
        : address;
  }
}
