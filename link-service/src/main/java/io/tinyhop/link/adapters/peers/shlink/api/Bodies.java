package io.tinyhop.link.adapters.peers.shlink.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tinyhop.api.TimeRange;
import io.tinyhop.link.parts.addresses.Codes;
import io.tinyhop.link.parts.fields.FieldRules;
import io.tinyhop.links.Link;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the body of a Shlink client's create or edit in Tinyhop's fields. */
@Singleton
class Bodies {

  private static final Map<String, String> FIELDS =
      Map.of(
          "longUrl",
          "url",
          "title",
          "title",
          "tags",
          "tags",
          "forwardQuery",
          "forwardQuery",
          "crawlable",
          "crawlable",
          "validSince",
          "startsAt",
          "maxVisits",
          "maxClicks");

  private final FieldRules rules;

  Bodies(FieldRules rules) {
    this.rules = rules;
  }

  /** {@code current} is null for a create. */
  ObjectNode fieldsOf(ObjectNode body, @Nullable Link current) {
    if (!body.path("pathPrefix").asText("").isEmpty()) {
      throw Problem.invalid("pathPrefix", "is not known here. Put it in the slug");
    }
    ObjectNode fields = body.objectNode();
    FIELDS.forEach(
        (theirs, ours) -> body.optional(theirs).ifPresent(value -> fields.set(ours, value)));
    if (current == null
        && body.hasNonNull("shortCodeLength")
        && body.path("customSlug").asText("").isEmpty()) {
      int length = body.get("shortCodeLength").asInt();
      if (length < Codes.SHORTEST || length > Codes.LONGEST) {
        throw Problem.invalid(
            "shortCodeLength", "must be from " + Codes.SHORTEST + " to " + Codes.LONGEST);
      }
      fields.put("codeLength", length);
    }
    JsonNode until = body.path("validUntil");
    if (body.hasNonNull("validUntil")) {
      // A form sends back the time that it was shown, which may have passed.
      if (current == null
          || TimeRange.startOf("validUntil", until.asText()).getEpochSecond()
              != current.terms().expiresAt().getEpochSecond()) {
        fields.set("expiresAt", until);
      }
    } else if ((current == null || until.isNull()) && rules.allowsNever()) {
      fields.put("neverExpires", true);
    } else if (current != null && until.isNull() && !current.terms().neverExpires()) {
      fields.putNull("expiresAt");
    }
    return fields;
  }
}
