package io.tinyhop.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A link's fields at one moment. A field that has its default is absent. */
record Terms(Map<String, Object> values) {
  static final Terms NONE = new Terms(Map.of());

  /** Those that are not null, false or empty. */
  static final Map<String, Object> DEFAULTS = Map.of("forwardQuery", true, "redirectStatus", 302);

  Terms with(Fields fields, Instant now) {
    var next = new TreeMap<>(values);
    fields
        .values()
        .forEach(
            (name, value) -> {
              if (name.equals("neverExpires")) {
                next.remove("expiresAt");
              } else if (value == null
                  || value.equals(List.of())
                  || value.equals(DEFAULTS.getOrDefault(name, false))) {
                next.remove(name);
              } else {
                next.put(name, value instanceof Moment moment ? moment.from(now) : value);
              }
            });
    return new Terms(next);
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  To to(String name) {
    return (To) values.get(name);
  }

  /** {@link Instant#MAX} for one that is absent. */
  Instant time(String name) {
    return (Instant) values.getOrDefault(name, Instant.MAX);
  }

  int number(String name, int absent) {
    return (Integer) values.getOrDefault(name, absent);
  }

  <T> List<T> list(String name, Class<T> type) {
    return ((List<?>) values.getOrDefault(name, List.of())).stream().map(type::cast).toList();
  }

  List<String> tags() {
    return list("tags", String.class);
  }

  List<To> destinations() {
    return values.values().stream()
        .<Object>flatMap(value -> value instanceof List<?> many ? many.stream() : Stream.of(value))
        .filter(To.class::isInstance)
        .map(To.class::cast)
        .toList();
  }

  boolean isProtected() {
    return has("private") || has("password") || has("maxClicks");
  }

  /** Whether the fields may stand together. */
  Verdict verdict() {
    boolean isPermanent = Set.of(301, 308).contains(number("redirectStatus", 302));
    return Verdict.ALLOWED
        .refusedIf(!has("url"), "it has no destination")
        .refusedIf(
            isPermanent && (isProtected() || has("rules") || has("split")),
            "browsers would keep its redirect")
        .refusedIf(has("viewers") && !has("private"), "viewers need a private link")
        .refusedIf(
            has("startsAt") && !time("startsAt").isBefore(time("expiresAt")),
            "it would end before it starts");
  }
}
