package io.tinyhop.link.parts.fields;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.service.problems.Problem;
import java.util.List;

/** Checks that JSON is an object with no unknown field. */
final class JsonObjects {
  private JsonObjects() {}

  static void requireObject(String place, JsonNode value, List<String> fields) {
    if (!value.isObject()) {
      throw Problem.invalid(place, "must be an object");
    }
    value
        .fieldNames()
        .forEachRemaining(
            name -> {
              if (!fields.contains(name)) {
                throw Problem.invalid(
                    place + "." + LabelRules.cut(name, 50),
                    "is not one of " + String.join(", ", fields));
              }
            });
  }
}
