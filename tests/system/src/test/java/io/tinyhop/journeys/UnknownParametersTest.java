package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.openapi.ApiDocument;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UnknownParametersTest extends Journey {
  private static final String LENIENT =
      "/\\{code}|/api/(tinyurl/.*|signup|signin|oidc/callback|health/all)";

  @Test
  void aMistypedDomainDeletesNothing() {
    Link link = owner.create(newUrl());

    assertInvalid(owner.delete("/api/links/" + link.code() + "?domian=go.example"), "domian");

    assertThat(owner.link(link.code()).status()).isEqualTo("active");
  }

  @Test
  void everyRouteTakesWhatIsDocumentedAndNamesWhatIsNot() {
    ApiDocument document = ApiDocument.current();
    for (ApiDocument.Operation operation : document.operations()) {
      String documented =
          Stream.of(operation.pathItem(), operation.definition())
              .flatMap(part -> part.path("parameters").valueStream())
              .map(document::resolve)
              .filter(parameter -> parameter.path("in").asText().equals("query"))
              .map(parameter -> parameter.get("name").asText() + "=1&")
              .collect(Collectors.joining());
      Reply reply =
          anyone.send(
              operation.method(),
              operation.path().replaceAll("\\{\\w+}", "x") + "?" + documented + "_=1&colour=red",
              BodyPublishers.noBody());

      assertThat(reply.status() == 422 && reply.body().contains("\"field\":\"colour\""))
          .as("%s: %s", operation, reply)
          .isEqualTo(!operation.path().matches(LENIENT));
    }
  }

  @Test
  void aParameterTakesEffectHoweverItIsSpelled() {
    owner.create(newUrl());
    owner.create(newUrl());

    for (String query : List.of("limit=1", "LIMIT=1", "%6Cimit=1&&", "q=;limit=1")) {
      assertThat(owner.get("/api/links?" + query).expect(200).json().required("items"))
          .as(query)
          .hasSize(1);
    }
  }

  @Test
  void aLongNameIsCutShort() {
    assertInvalid(owner.get("/api/me?" + "p".repeat(5000)), "p".repeat(100));
  }
}
