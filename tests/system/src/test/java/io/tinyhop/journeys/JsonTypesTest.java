package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Json;
import io.tinyhop.client.Reply;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTypesTest extends Journey {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      password | false
      title | true
      tags | [true]
      viewers | [false]
      url | 1.5
      url | 2130706433
      url | true
      maxClicks | 99999999999999999999
      """)
  void aValueOfTheWrongTypeIsRefusedWhereverALinkIsWritten(String field, String value) {
    Map<String, Object> request = new HashMap<>(Map.of("url", newUrl()));
    request.put(field, Json.read(value));

    assertInvalid(owner.tryCreate(request), field);
    assertInvalid(owner.patch("/api/links/" + owner.create(newUrl()).code(), request), field);
    Reply bulk = owner.post("/api/links/bulk", List.of(request, Map.of("url", newUrl())));
    assertThat(bulk.text("/items/0/errors/0/field")).isEqualTo(field);
    assertThat(bulk.text("/items/1/status")).isEqualTo("active");
  }

  @Test
  void otherRoutesRefuseThemToo() {
    assertInvalid(owner.tryCreate(Map.of("url", newUrl(), "alias", false)), "alias");
    assertInvalid(owner.patch("/api/me", Map.of("name", false)), "name");
    assertInvalid(
        admin().put("/api/admin/domains/typed.example", Map.of("rootRedirect", 1.5)),
        "rootRedirect");
  }

  @Test
  void aNumberIsTextExactlyAsItWasWritten() {
    long alias = System.nanoTime();
    String request = "{\"url\":\"%s\",\"alias\":%d,\"title\":1.50,\"tags\":[2026]}";

    JsonNode single =
        owner.postJson("/api/links", request.formatted(newUrl(), alias)).expect(201).json();
    JsonNode bulk =
        owner
            .postJson("/api/links/bulk", "[" + request.formatted(newUrl(), alias + 1) + "]")
            .json()
            .at("/items/0");

    assertThat(single.get("code").asText()).isEqualTo(Long.toString(alias));
    for (JsonNode link : List.of(single, bulk)) {
      assertThat(link.get("title").textValue()).isEqualTo("1.50");
      assertThat(link.get("tags")).hasToString("[\"2026\"]");
    }
  }

  @Test
  void theTinyUrlRoutesStayLenient() {
    String code =
        owner
            .post("/api/tinyurl/create", Map.of("url", newUrl(), "title", true))
            .expect(200)
            .text("/tinyurl");
    assertThat(owner.get("/api/links/" + code).text("/title")).isEqualTo("true");

    Reply account =
        anyone.post(
            "/api/signup",
            Map.of("name", true, "username", System.nanoTime(), "password", 123456789));
    assertThat(account.expect(200).text("/name")).isEqualTo("true");
  }
}
