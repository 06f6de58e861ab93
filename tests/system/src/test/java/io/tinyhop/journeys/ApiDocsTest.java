package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Reply;
import io.tinyhop.openapi.ApiDocument;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ApiDocsTest extends Journey {
  @Test
  void theGatewayServesTheWholeDocumentAsYamlAndJson() {
    var written = ApiDocument.current();
    var yaml = ApiDocument.parse(anyone.get("/api/openapi").expect(200).body());
    var json = new ApiDocument(anyone.get("/api/openapi?format=json").expect(200).json());

    for (ApiDocument served : List.of(yaml, json)) {
      assertThat(served.root().required("openapi").asText()).startsWith("3.1.");
      assertThat(routes(served)).containsExactlyInAnyOrderElementsOf(routes(written));
      // Users generate their clients from this, and the tests from the file.
      for (var schema : written.root().requiredAt("/components/schemas").properties()) {
        assertThat(
                served
                    .root()
                    .requiredAt("/components/schemas/" + schema.getKey())
                    .path("properties"))
            .isEqualTo(schema.getValue().path("properties"));
      }
    }
  }

  @Test
  void thePageLoadsAllItNeedsFromTheGateway() {
    assertThat(anyone.get("/api/docs").location()).isEqualTo("/api/docs/");
    Reply page = anyone.get("/api/docs/").expect(200);
    assertThat(page.body()).contains("/api/openapi").containsPattern("validatorUrl: .none.");

    List<URI> loaded =
        Pattern.compile("<(?:script|link|img)[^>]* (?:src|href)=[\"']([^\"']+)")
            .matcher(page.body())
            .results()
            .map(match -> URI.create("/api/docs/").resolve(match.group(1)))
            .toList();
    assertThat(loaded).isNotEmpty().allMatch(address -> address.getAuthority() == null);
    loaded.forEach(address -> anyone.get(address.toString()).expect(200));
  }

  private static List<String> routes(ApiDocument document) {
    return document.operations().stream().map(route -> route + " " + route.access()).toList();
  }
}
