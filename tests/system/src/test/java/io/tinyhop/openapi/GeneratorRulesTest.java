package io.tinyhop.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps out of the document what generators of clients are known to get wrong. */
class GeneratorRulesTest {
  private final ApiDocument document = ApiDocument.current();
  private final JsonNode schemas = document.root().requiredAt("/components/schemas");

  /** A client sends a default as if its user had, and so undoes what an edit does not mention. */
  @Test
  void noFieldHasADefault() {
    assertThat(fields()).isNotEmpty().noneMatch(field -> field.has("default"));
  }

  /** A client would start such a list as empty, and send that. */
  @Test
  void everyListOfAnEditMayBeNull() {
    var edits =
        document.operations().stream()
            .filter(operation -> List.of("PATCH", "PUT").contains(operation.method()))
            .map(
                operation ->
                    operation.definition().at("/requestBody/content/application~1json/schema"))
            .flatMap(schema -> document.resolve(schema).path("properties").valueStream());

    assertThat(edits)
        .isNotEmpty()
        .noneMatch(field -> document.resolve(field).path("type").asText().equals("array"));
  }

  @Test
  void modelsAreFlatAndServeOneDirection() {
    for (String keyword : List.of("allOf", "anyOf", "readOnly", "writeOnly")) {
      assertThat(document.root().findParents(keyword)).as(keyword).isEmpty();
    }
  }

  @Test
  void everyModelHasAName() {
    assertThat(document.root().findValues("properties"))
        .containsExactlyElementsOf(
            schemas
                .valueStream()
                .filter(schema -> schema.has("properties"))
                .map(schema -> schema.get("properties"))
                .toList());
  }

  @Test
  void aFieldHasOneTypeBesidesNull() {
    assertThat(fields())
        .noneMatch(
            field ->
                field
                        .path("type")
                        .valueStream()
                        .filter(type -> !type.asText().equals("null"))
                        .count()
                    > 1);
  }

  @Test
  void everyOperationHasItsOwnIdAndOneTag() {
    assertThat(document.operations())
        .allMatch(operation -> operation.definition().path("tags").size() == 1)
        .map(operation -> operation.definition().path("operationId").asText())
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("[a-z][A-Za-z]+"));
  }

  private List<JsonNode> fields() {
    var fields = new ArrayList<JsonNode>();
    schemas.forEach(
        schema -> schema.path("properties").forEach(field -> fields.add(document.resolve(field))));
    return fields;
  }
}
