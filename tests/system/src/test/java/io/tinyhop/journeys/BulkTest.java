package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BulkTest extends Journey {
  private static final String BULK = "/api/links/bulk";

  @Test
  void eachRequestGetsALinkOrAProblemInOrder() {
    List<Object> requests =
        new ArrayList<>(
            Stream.generate(() -> Map.of("url", newUrl() + "x".repeat(1500))).limit(997).toList());
    requests.addAll(
        1, List.of(Map.of("url", "javascript:1"), Map.of("url", newUrl(), "privat", true), 7));

    JsonNode items = owner.post(BULK, requests).expect(200).json().get("items");

    assertThat(items).hasSize(1000);
    assertThat(
            List.of(
                items.at("/1/errors/0/field"),
                items.at("/2/errors/0/field"),
                items.at("/3/status")))
        .extracting(JsonNode::asText)
        .containsExactly("url", "privat", "400");
    IntStream.range(4, 1000)
        .forEach(
            n ->
                assertThat(Map.of("url", items.get(n).get("url").asText()))
                    .isEqualTo(requests.get(n)));
    assertThat(anyone.visit(items.at("/999/code").asText()).location())
        .isEqualTo(items.at("/999/url").asText());
  }

  @Test
  void tooManyOrMalformedRequestsMakeNoLink() {
    assertInvalid(stranger.post(BULK, Collections.nCopies(1001, Map.of("url", newUrl()))), "body");
    assertProblem(
        stranger.postJson(BULK, "[{\"url\":\"https://example.com/\"},"), 400, "bad-request");
    assertProblem(stranger.postJson(BULK, "{}"), 400, "bad-request");
    assertThat(stranger.links()).isEmpty();
  }
}
