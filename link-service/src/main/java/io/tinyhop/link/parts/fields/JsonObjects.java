package io.tinyhop.link.parts.fields;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.destination.InvalidDestinationException;
import io.tinyhop.service.problems.Problem;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a JSON object, and names the place of what it refuses. */
public final class JsonObjects {
  private static final int LONGEST_ADDRESS = 2000;

  private JsonObjects() {}

  /** Null for one that is absent or blank. */
  public static @Nullable String text(String place, JsonNode object, String name, int longest) {
    if (object.hasNonNull(name) && !object.get(name).isTextual()) {
      throw Problem.invalid(place + "." + name, "must be a string");
    }
    return LabelRules.text(place + "." + name, object.path(name).textValue(), longest);
  }

  /** An http or https address, in ASCII. */
  public static @Nullable String webAddress(String place, JsonNode object, String name) {
    String typed = text(place, object, name, LONGEST_ADDRESS);
    try {
      // Measured again once it is encoded, so that what is stored can be sent back.
      return typed == null
          ? null
          : LabelRules.text(
              place + "." + name, Destination.parse(typed, Set.of()).location(), LONGEST_ADDRESS);
    } catch (InvalidDestinationException e) {
      throw Problem.invalid(place + "." + name, String.valueOf(e.getMessage()));
    }
  }

  public static void requireObject(String place, JsonNode value, List<String> fields) {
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
