package io.tinyhop.redirect.visit;

import io.tinyhop.batches.Click;
import io.tinyhop.links.rules.Queries;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a click's UTM values: each is the visit's own, or else the destination's. */
final class Campaigns {
  private static final String MARK = "utm_";
  private static final int LONGEST = 100;

  private Campaigns() {}

  static Click.Extras extrasOf(
      String chosen, long visitor, @Nullable String query, String location) {
    Map<String, List<String>> ofVisit =
        query != null && query.contains(MARK) ? Queries.parse(query) : Map.of();
    int mark = location.contains(MARK) ? location.indexOf('?') : -1;
    Map<String, List<String>> ofDestination =
        mark < 0 ? Map.of() : Queries.parse(location.substring(mark + 1));
    return new Click.Extras(
        chosen,
        visitor,
        valueOf("utm_source", ofVisit, ofDestination),
        valueOf("utm_medium", ofVisit, ofDestination),
        valueOf("utm_campaign", ofVisit, ofDestination));
  }

  private static String valueOf(
      String name, Map<String, List<String>> ofVisit, Map<String, List<String>> ofDestination) {
    String value = firstOf(ofVisit.get(name));
    return value.isEmpty() ? firstOf(ofDestination.get(name)) : value;
  }

  private static String firstOf(@Nullable List<String> values) {
    String value = values == null ? "" : values.getFirst().strip();
    return value.length() <= LONGEST
        ? value
        : value.substring(0, value.offsetByCodePoints(0, value.codePointCount(0, LONGEST) - 1));
  }
}
