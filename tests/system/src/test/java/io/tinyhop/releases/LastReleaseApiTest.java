package io.tinyhop.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tinyhop.client.Json;
import io.tinyhop.openapi.ApiDocument;
import io.tinyhop.testing.Checkout;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fails when today's OpenAPI document takes back something that the last release's promised, unless
 * the changelog says so.
 */
class LastReleaseApiTest {
  private static final String SCHEMAS = "/components/schemas/";
  private static final ApiDocument RELEASED =
      ApiDocument.read(Samples.FOLDER.resolveSibling("2.0/openapi.yaml"));
  private static final ApiDocument TODAY = ApiDocument.current();

  /** Puts JSON, written with single quotes, at a pointer. No JSON removes what is there. */
  record Edit(String reason, String pointer, String json) implements UnaryOperator<ApiDocument> {
    @Override
    public ApiDocument apply(ApiDocument document) {
      JsonNode root = document.root().deepCopy();
      JsonPointer place = JsonPointer.compile(pointer);
      var parent = (ObjectNode) root.requiredAt(place.head());
      String name = place.last().getMatchingProperty();
      if (json.isEmpty()) {
        assertThat(parent.remove(name)).as(pointer).isNotNull();
      } else {
        parent.set(name, Json.read(json.replace('\'', '"')));
      }
      return new ApiDocument(root);
    }
  }

  /** What has changed since. Each reason is quoted from the changelog. */
  static final List<Edit> CORRECTIONS =
      List.of(
          new Edit(
              "`status` has all seven values",
              SCHEMAS + "LinkStatus/enum",
              "['active', 'scheduled', 'disabled', 'expired', 'used-up', 'blocked', 'deleted']"),
          new Edit(
              "A key's `scope` can also be `admin`",
              SCHEMAS + "KeyScope/enum",
              "['read', 'write', 'admin']"),
          new Edit("`state` is gone from links", SCHEMAS + "Link/properties/state", ""),
          new Edit("`state` is gone from links", SCHEMAS + "OwnedLink/properties/state", ""),
          new Edit(
              "and as a filter",
              "/components/parameters/state",
              "{'name': 'status', 'in': 'query', 'schema': {'$ref': '#/components/schemas/LinkStatus'}}"),
          new Edit("`Tinyhop-Ignored`", "/components/responses/Done/headers/Tinyhop-Ignored", ""),
          new Edit(
              "`Tinyhop-Ignored`", "/components/responses/Account/headers/Tinyhop-Ignored", ""),
          new Edit("`Tinyhop-Ignored`", "/components/responses/Link/headers/Tinyhop-Ignored", ""),
          new Edit(
              "`Tinyhop-Ignored`", "/components/responses/Problem/headers/Tinyhop-Ignored", ""));

  @Test
  void nothingThatWasReleasedIsBroken() {
    assertThat(ApiBreaks.between(corrected(CORRECTIONS), TODAY)).isEmpty();
  }

  @Test
  void everyReleasedProblemTypeRemains() {
    String types = SCHEMAS + "Problem/properties/type/enum";

    assertThat(TODAY.root().requiredAt(types)).containsAll(RELEASED.root().requiredAt(types));
  }

  /** Generated clients name their methods so. */
  @Test
  void everyOperationKeepsItsIdAndItsCallers() {
    assertThat(identities(TODAY)).containsAll(identities(RELEASED));
  }

  @ParameterizedTest
  @FieldSource("CORRECTIONS")
  void eachDifferenceIsInTheChangelogAndIsNeeded(Edit correction) {
    assertThat(Checkout.root().resolve("CHANGELOG.md")).content().contains(correction.reason());
    List<Edit> others = CORRECTIONS.stream().filter(other -> !other.equals(correction)).toList();

    assertThat(ApiBreaks.between(corrected(others), TODAY)).as("%s", correction).isNotEmpty();
  }

  @ParameterizedTest
  @MethodSource
  void aRealBreakIsCaught(String operation, Edit damage) {
    assertThat(ApiBreaks.between(corrected(CORRECTIONS), damage.apply(TODAY)))
        .as("%s", damage)
        .contains(operation);
  }

  static Stream<Arguments> aRealBreakIsCaught() {
    return Stream.of(
        arguments("GET /api/stats", new Edit("a route is gone", "/paths/~1api~1stats", "")),
        arguments(
            "GET /api/links/{code}",
            new Edit("a reply's field is gone", SCHEMAS + "Link/properties/shortUrl", "")),
        arguments(
            "GET /api/links/{code}",
            new Edit("so is one that was optional", SCHEMAS + "Link/properties/title", "")),
        arguments(
            "GET /api/clicks",
            new Edit("so is one inside a list", SCHEMAS + "Click/properties/bot", "")),
        arguments(
            "POST /api/links/bulk",
            new Edit("so is one of a bulk item", SCHEMAS + "Link/properties/code", "")),
        arguments(
            "POST /api/links",
            new Edit(
                "a field is newly required", SCHEMAS + "LinkRequest/required", "['url', 'title']")),
        arguments(
            "PATCH /api/links/{code}",
            new Edit("a request's field is gone", SCHEMAS + "LinkEdit/properties/tags", "")),
        arguments(
            "GET /api/me",
            new Edit(
                "a field has another type",
                SCHEMAS + "Account/properties/disabled/type",
                "'string'")),
        arguments(
            "POST /api/keys",
            new Edit("a value is no longer taken", SCHEMAS + "KeyScope/enum", "['read']")),
        arguments(
            "GET /api/links",
            new Edit("a parameter is renamed", "/components/parameters/q/name", "'query'")));
  }

  private static ApiDocument corrected(List<Edit> corrections) {
    ApiDocument document = RELEASED;
    for (Edit correction : corrections) {
      document = correction.apply(document);
    }
    return document;
  }

  private static List<String> identities(ApiDocument document) {
    return document.operations().stream()
        .map(
            operation ->
                operation
                    + " "
                    + operation.definition().get("operationId")
                    + " "
                    + operation.access())
        .toList();
  }
}
