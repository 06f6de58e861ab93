package io.tinyhop.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.domain.JavaAnnotation;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaEnumConstant;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import io.tinyhop.openapi.ApiDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the OpenAPI document to the services' classes. */
class RoutesTest {
  private static final String REST = "jakarta.ws.rs.";
  private static final String ACCESS = "io.tinyhop.api.Access";
  private static final List<String> METHODS =
      List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

  /** redirect-service routes with Vert.x, so these have no annotations to read. */
  private static final List<String> VISITS =
      List.of(
          "GET /{code} anyone",
          "POST /{code} anyone",
          "PUT /{code} anyone",
          "PATCH /{code} anyone",
          "DELETE /{code} anyone",
          "OPTIONS /{code} anyone",
          "GET /api/tinyurl/{code} anyone",
          "GET /api/health/all anyone");

  private final ApiDocument document = ApiDocument.current();

  @Test
  void theDocumentAndTheCodeHaveTheSameRoutesUnderTheSameRules() {
    var served = new ArrayList<>(VISITS);
    for (MavenModule module : MavenModule.ALL) {
      for (JavaClass type : module.classes()) {
        // Other shorteners' APIs are described by their makers, and tested with their clients.
        if (type.getPackageName().matches(".*\\.(shlink\\.api|yourls)")) {
          continue;
        }
        for (JavaMethod method : type.getMethods()) {
          METHODS.stream()
              .filter(verb -> method.isAnnotatedWith(REST + verb))
              .forEach(verb -> served.add(verb + " " + pathOf(method) + " " + ruleOf(method)));
        }
      }
    }

    assertThat(document.operations().stream().map(route -> route + " " + route.access()).toList())
        // A route has a method for each kind of body that it takes.
        .containsExactlyInAnyOrderElementsOf(Set.copyOf(served));
  }

  @Test
  void theDocumentNamesEveryProblemType() {
    List<String> types =
        MavenModule.ALL.stream()
            .flatMap(module -> module.classes().stream())
            .filter(type -> type.getName().equals("io.tinyhop.service.problems.ProblemType"))
            .flatMap(type -> type.getEnumConstants().stream())
            .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .map(name -> "urn:tinyhop:problem:" + name)
            .toList();

    assertThat(document.root().requiredAt("/components/schemas/Problem/properties/type/enum"))
        .map(JsonNode::asText)
        .containsExactlyInAnyOrderElementsOf(types);
  }

  @Test
  void everyReferenceLeadsSomewhere() {
    assertThat(document.root().findValuesAsText("$ref"))
        .isNotEmpty()
        .noneMatch(reference -> document.root().at(reference.substring(1)).isMissingNode());
  }

  @Test
  void everyJsonBodyHasAnExampleThatFitsItsSchema() {
    for (ApiDocument.Operation operation : document.operations()) {
      assertThat(operation.definition().at("/responses/default").isMissingNode())
          .as("errors of %s", operation)
          .isFalse();
      List<JsonNode> bodies = new ArrayList<>(List.of(operation.definition().path("requestBody")));
      operation
          .definition()
          .required("responses")
          .forEach(response -> bodies.add(document.resolve(response)));
      for (JsonNode body : bodies) {
        for (var media : body.path("content").properties()) {
          if (media.getKey().matches("application/(problem\\+)?json")) {
            JsonNode schema = media.getValue().required("schema");
            JsonNode example =
                media.getValue().has("example")
                    ? media.getValue().get("example")
                    : document.resolve(schema).at("/examples/0");
            assertThat(document.violations(example, schema))
                .as("an example of %s", operation)
                .isEmpty();
            assertThat(example.isMissingNode()).as("an example of %s", operation).isFalse();
          }
        }
      }
    }
  }

  private static String pathOf(JavaMethod method) {
    String outer = valueOf(method.getOwner(), REST + "Path").orElse("").toString();
    String inner = valueOf(method, REST + "Path").orElse("").toString();
    return ("/" + outer + "/" + inner).replaceAll("/+", "/").replaceAll("/$", "");
  }

  private static String ruleOf(JavaMethod method) {
    return valueOf(method, ACCESS)
        .or(() -> valueOf(method.getOwner(), ACCESS))
        .map(rule -> ((JavaEnumConstant) rule).name().toLowerCase(Locale.ROOT))
        .orElse("(no rule)");
  }

  private static Optional<Object> valueOf(HasAnnotations<?> element, String annotation) {
    for (JavaAnnotation<?> present : element.getAnnotations()) {
      if (present.getRawType().getName().equals(annotation)) {
        return present.get("value");
      }
    }
    return Optional.empty();
  }
}
