package io.tinyhop.model;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The fields that a request names, under the API's names. Null restores a default. */
record Fields(Map<String, Object> values) {
  static Fields of(Object... namesAndValues) {
    var values = new LinkedHashMap<String, Object>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      values.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return new Fields(values);
  }

  Set<String> names() {
    return values.keySet();
  }

  Fields and(Fields more) {
    var all = new LinkedHashMap<>(values);
    all.putAll(more.values);
    return new Fields(all);
  }

  Fields only(Predicate<String> wanted) {
    var kept = new LinkedHashMap<>(values);
    kept.keySet().removeIf(wanted.negate());
    return new Fields(kept);
  }
}
