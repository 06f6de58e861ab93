package io.tinyhop.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.tinyhop.client.Json;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** An OpenAPI document, as far as the tests read it. */
public record ApiDocument(JsonNode root) {
  private static final Set<String> METHODS =
      Set.of("get", "head", "post", "put", "patch", "delete", "options", "trace");

  /** One method of one path. */
  public record Operation(String method, String path, JsonNode pathItem, JsonNode definition) {
    /** The rule in {@code x-access}, or an empty text. */
    public String access() {
      return definition.path("x-access").asText();
    }

    @Override
    public String toString() {
      return method + " " + path;
    }
  }

  /** The document in the source tree. */
  public static ApiDocument current() {
    return read(Checkout.root().resolve("link-service/src/main/resources/META-INF/openapi.yaml"));
  }

  public static ApiDocument read(Path file) {
    try {
      return parse(Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static ApiDocument parse(String yaml) {
    var strict = new LoaderOptions();
    strict.setAllowDuplicateKeys(false);
    Object tree = new Yaml(strict).load(yaml);
    return new ApiDocument(Json.read(Json.write(tree)));
  }

  public List<Operation> operations() {
    var operations = new ArrayList<Operation>();
    for (var path : root.required("paths").properties()) {
      for (var entry : path.getValue().properties()) {
        if (METHODS.contains(entry.getKey())) {
          String method = entry.getKey().toUpperCase(Locale.ROOT);
          operations.add(new Operation(method, path.getKey(), path.getValue(), entry.getValue()));
        }
      }
    }
    return operations;
  }

  public Optional<Operation> find(String method, String path) {
    return operations().stream()
        .filter(operation -> operation.method().equals(method) && operation.path().equals(path))
        .findFirst();
  }

  /** What a {@code $ref} points at, or the node itself if it is none. */
  public JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? root.requiredAt(node.get("$ref").asText().substring(1)) : node;
  }

  /** The ways in which a value breaks its schema. */
  public List<String> violations(JsonNode value, JsonNode schema) {
    ObjectNode whole = schema.deepCopy();
    whole.set("components", root.required("components"));
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
        .getSchema(whole)
        .validate(value)
        .stream()
        .map(Object::toString)
        .toList();
  }

  /** The fields of a value, at any depth, that its schema does not name. */
  public List<String> unknownFields(JsonNode value, JsonNode schema) {
    var unknown = new ArrayList<String>();
    if (value.isArray()) {
      value.forEach(item -> unknown.addAll(unknownFields(item, resolve(schema).path("items"))));
    }
    Map<String, JsonNode> known = properties(schema);
    for (var field : value.properties()) {
      JsonNode fieldSchema = known.get(field.getKey());
      if (fieldSchema == null) {
        unknown.add(field.getKey());
      } else {
        unknown.addAll(unknownFields(field.getValue(), fieldSchema));
      }
    }
    return unknown;
  }

  private Map<String, JsonNode> properties(JsonNode reference) {
    JsonNode schema = resolve(reference);
    var properties = new HashMap<String, JsonNode>();
    schema.path("oneOf").forEach(part -> properties.putAll(properties(part)));
    schema.path("properties").properties().forEach(p -> properties.put(p.getKey(), p.getValue()));
    return properties;
  }
}
