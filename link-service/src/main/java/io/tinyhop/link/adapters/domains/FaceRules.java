package io.tinyhop.link.adapters.domains;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.runtime.Startup;
import io.tinyhop.domains.Brand;
import io.tinyhop.domains.CodeAlphabet;
import io.tinyhop.domains.Tracking;
import io.tinyhop.domains.pages.PageTexts;
import io.tinyhop.link.parts.addresses.Codes;
import io.tinyhop.link.parts.fields.JsonObjects;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what a domain may look like, what it records, and what its codes are like. */
@Startup // So that a fault in the operator's texts shows at once.
@Singleton
class FaceRules {
  private static final List<String> FIELDS =
      List.of("brand", "language", "tracking", "codeLength", "codeAlphabet");
  private static final List<String> OF_A_BRAND =
      List.of("name", "color", "imprintUrl", "privacyUrl", "contact");

  private final PageTexts texts;

  FaceRules(PageTexts texts) {
    this.texts = texts;
  }

  /** A field's new value: the old one unless the request names it, and null for the default. */
  static <T> @Nullable T revised(
      DomainRequest request, String field, @Nullable T before, Function<JsonNode, T> reader) {
    JsonNode value = request.face().get(field);
    return value == null ? before : value.isNull() ? null : reader.apply(value);
  }

  static void refuseOthers(DomainRequest request) {
    request.face().keySet().stream()
        .filter(name -> !FIELDS.contains(name))
        .findAny()
        .ifPresent(
            name -> {
              throw Problem.invalid(name, "is not a field of this request");
            });
  }

  static Brand brand(JsonNode brand) {
    JsonObjects.requireObject("brand", brand, OF_A_BRAND);
    String name = lineOf(brand, "name", 100);
    String color = lineOf(brand, "color", 100);
    if (name == null) {
      throw Problem.invalid("brand.name", "is needed for a brand");
    } else if (color != null && !color.matches("#?\\p{XDigit}{6}")) {
      throw Problem.invalid("brand.color", "must be six hex digits, such as #1a2b3c");
    }
    return new Brand(
        name,
        color == null ? null : "#" + color.replace("#", "").toLowerCase(Locale.ROOT),
        JsonObjects.webAddress("brand", brand, "imprintUrl"),
        JsonObjects.webAddress("brand", brand, "privacyUrl"),
        lineOf(brand, "contact", 200));
  }

  /** The name goes into the subjects of mails. */
  private static @Nullable String lineOf(JsonNode brand, String field, int longest) {
    String line = JsonObjects.text("brand", brand, field, longest);
    if (line != null && line.chars().anyMatch(Character::isISOControl)) {
      throw Problem.invalid("brand." + field, "must be one line");
    }
    return line;
  }

  String language(JsonNode value) {
    String language = value.asText().toLowerCase(Locale.ROOT);
    if (!texts.languages().contains(language)) {
      throw Problem.invalid("language", "must be one of " + String.join(", ", texts.languages()));
    }
    return language;
  }

  static Tracking tracking(JsonNode value) {
    return Stream.of(Tracking.values())
        .filter(mode -> mode.label().equals(value.asText()))
        .findAny()
        .orElseThrow(() -> Problem.invalid("tracking", "must be full, unless-declined or totals"));
  }

  static Integer codeLength(JsonNode value) {
    return new Codes(value.isInt() ? value.intValue() : 0, CodeAlphabet.BASE62).length();
  }
}
