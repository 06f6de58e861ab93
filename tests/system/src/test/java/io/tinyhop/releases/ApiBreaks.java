package io.tinyhop.releases;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.tinyhop.openapi.ApiDocument;
import io.tinyhop.openapi.ApiDocument.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.openapitools.openapidiff.core.OpenApiCompare;
import org.openapitools.openapidiff.core.model.ChangedOpenApi;
import org.openapitools.openapidiff.core.model.ChangedOperation;

/** Asks openapi-diff which operations of one document another breaks. */
final class ApiBreaks {
  private static final String REQUEST = "request";

  private ApiBreaks() {}

  static List<String> between(ApiDocument released, ApiDocument later) {
    ChangedOpenApi changes = OpenApiCompare.fromSpecifications(parse(released), parse(later));
    var broken = new ArrayList<String>();
    changes
        .getMissingEndpoints()
        .forEach(gone -> broken.add(gone.getMethod() + " " + gone.getPathUrl()));
    changes.getChangedOperations().stream()
        .filter(ChangedOperation::isIncompatible)
        .forEach(changed -> broken.add(changed.getHttpMethod() + " " + changed.getPathUrl()));
    // openapi-diff lets a field go unless it was required.
    for (Operation before : released.operations()) {
      later
          .find(before.method(), before.path())
          .filter(after -> !fieldsOf(later, after).containsAll(fieldsOf(released, before)))
          .ifPresent(after -> broken.add(after.toString()));
    }
    return broken;
  }

  /** The path of each field of the operation's request and replies. */
  private static Set<String> fieldsOf(ApiDocument document, Operation operation) {
    var fields = new HashSet<String>();
    for (JsonNode media : operation.definition().at("/requestBody/content")) {
      collect(document, media.path("schema"), REQUEST, fields);
    }
    for (var reply : operation.definition().required("responses").properties()) {
      for (JsonNode media : document.resolve(reply.getValue()).path("content")) {
        collect(document, media.path("schema"), reply.getKey(), fields);
      }
    }
    return fields;
  }

  private static void collect(
      ApiDocument document, JsonNode reference, String path, Set<String> fields) {
    JsonNode schema = document.resolve(reference);
    if (schema.isMissingNode() || (schema.has("writeOnly") && !path.startsWith(REQUEST))) {
      return;
    }
    fields.add(path);
    collect(document, schema.path("items"), path + "[]", fields);
    for (String parts : List.of("allOf", "anyOf", "oneOf")) {
      schema.path(parts).forEach(part -> collect(document, part, path, fields));
    }
    for (var field : schema.path("properties").properties()) {
      collect(document, field.getValue(), path + "." + field.getKey(), fields);
    }
  }

  /** As OpenAPI 3.0, since in 3.1 openapi-diff sees neither types nor the items of lists. */
  private static OpenAPI parse(ApiDocument document) {
    ObjectNode root = document.root().deepCopy();
    root.put("openapi", "3.0.3");
    // The documents say that problem types may be added. The test checks that none is taken away.
    root.withObject("/components/schemas/Problem/properties/type").remove("enum");
    rewrite(root);
    return new OpenAPIV3Parser().readContents(root.toString()).getOpenAPI();
  }

  private static void rewrite(JsonNode node) {
    node.forEach(ApiBreaks::rewrite);
    if (!(node instanceof ObjectNode schema)) {
      return;
    }
    if (schema.get("type") instanceof ArrayNode types) {
      List<String> names = types.valueStream().map(JsonNode::asText).toList();
      List<String> others = names.stream().filter(name -> !name.equals("null")).toList();
      schema.remove("type");
      if (others.size() == 1) {
        schema.put("type", others.getFirst());
      }
      if (names.contains("null")) {
        schema.put("nullable", true);
      }
    }
    if (schema.has("const")) {
      schema.putArray("enum").add(schema.remove("const"));
    }
    // It only tells generators to leave room for the number.
    if (schema.path("format").asText().equals("int64")) {
      schema.remove("format");
    }
  }
}
