package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Reply;
import io.tinyhop.openapi.ApiDocument;
import io.tinyhop.openapi.ApiDocument.Operation;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Sends the document's examples, aimed at things made for the purpose. */
final class ExampleRequests {
  static final String USERNAME = "demo";
  static final String PASSWORD = "choose-your-own";

  /** The team to which the examples hand links over. */
  private static final String RECIPIENT = "6b2ed4f1a93c5e0d17f08a45";

  /** The stack may not call it, and no name server is asked for it. */
  private static final String NEVER_CALLED = "http://localhost";

  private final ApiDocument document;
  private final Map<String, String> values;

  /** {@code values} replace the examples of the parameters with those names. */
  ExampleRequests(ApiDocument document, Map<String, String> values) {
    this.document = document;
    this.values = values;
  }

  Reply send(Client caller, Operation operation) {
    var content = operation.definition().at("/requestBody/content").properties();
    if (content.isEmpty()) {
      return caller.send(operation.method(), address(operation), BodyPublishers.noBody());
    }
    var media = content.iterator().next();
    JsonNode example = media.getValue().required("example");
    String body =
        example.isTextual()
            ? example.asText()
            : media.getKey().equals("application/json")
                ? example
                    .toString()
                    .replace('"' + USERNAME + '"', '"' + values.get("username") + '"')
                    .replace("https://hooks.example.com", NEVER_CALLED)
                    .replace("https://old.example.com", NEVER_CALLED)
                    .replace(RECIPIENT, values.getOrDefault("recipient", RECIPIENT))
                : example.properties().stream()
                    .map(field -> field.getKey() + "=" + field.getValue().asText())
                    .collect(Collectors.joining("&"));
    return caller
        .withHeader("Content-Type", media.getKey())
        .send(operation.method(), address(operation), BodyPublishers.ofString(body));
  }

  private String address(Operation operation) {
    String address = operation.path();
    for (JsonNode reference : operation.pathItem().path("parameters")) {
      JsonNode parameter = document.resolve(reference);
      String name = parameter.required("name").asText();
      if (parameter.required("in").asText().equals("path")) {
        String example = parameter.required("example").asText();
        address = address.replace("{" + name + "}", values.getOrDefault(name, example));
      } else if (values.containsKey(name)) {
        address += (address.contains("?") ? "&" : "?") + name + "=" + values.get(name);
      }
    }
    return values.containsKey("team")
        ? address + (address.contains("?") ? "&" : "?") + "team=" + values.get("team")
        : address;
  }

  void assertDocumented(Operation operation, Object who, Reply reply) {
    String call = operation + " as " + who + ": " + reply.status() + " " + reply.body();
    JsonNode response = operation.definition().at("/responses/" + reply.status());

    assertThat(response.isMissingNode()).as("the status is undocumented in %s", call).isFalse();
    JsonNode schema =
        document
            .resolve(response)
            .path("content")
            .path(reply.status() < 400 ? "application/json" : "application/problem+json")
            .path("schema");
    if (!schema.isMissingNode()) {
      assertThat(document.violations(reply.json(), schema)).as("%s", call).isEmpty();
      assertThat(document.unknownFields(reply.json(), schema))
          .as("undocumented fields of %s", operation)
          .isEmpty();
    }
  }

  /**
   * Makes the shared page or the webhook that a path names. {@code at} adds a team to an address.
   */
  static Map<String, String> reportTargets(String path, Client holder, UnaryOperator<String> at) {
    if (path.startsWith("/api/webhooks")) {
      holder
          .get(at.apply("/api/webhooks"))
          .json()
          .get("items")
          .forEach(old -> holder.delete(at.apply("/api/webhooks/" + old.get("id").asText())));
      String id =
          holder
              .post(
                  at.apply("/api/webhooks"),
                  Map.of("url", NEVER_CALLED, "events", List.of("link.broken")))
              .expect(201)
              .text("/id");
      return Map.of(
          "id",
          id,
          "delivery",
          holder.post(at.apply("/api/webhooks/" + id + "/test"), Map.of()).expect(201).text("/id"));
    } else if (path.matches("/api/share[sd]/.*")) {
      Reply page = holder.post(at.apply("/api/shares"), Map.of("tag", "print")).expect(201);
      return Map.of("id", page.text("/id"), "token", page.text("/token"));
    }
    return Map.of();
  }
}
