package io.tinyhop.journeys;

import static org.hamcrest.Matchers.equalTo;

import io.restassured.http.ContentType;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatewayTest extends Journey {
  @Test
  void healthIsPublic() {
    request().get("/api/health").then().statusCode(200).contentType(ContentType.JSON);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/q/health/live", "/q/health/ready", "/q/metrics"})
  void theServicesOwnEndpointsAreNotPublic(String path) {
    var management = URI.create("http://127.0.0.1:" + stack.managementPort("redirect-service"));
    anyone.at(management).get(path).expect(200);

    for (String spelling : List.of(path, "/" + path, "/api/.." + path, path.replace("q", "%71"))) {
      assertProblem(anyone.get(spelling), 404, "not-found");
    }
  }

  @Test
  void anUnknownApiRouteIsAProblem() {
    assertProblem(owner.get("/api/no-such-route"), 404, "not-found");
  }

  @Test
  void aWrongMethodIsAProblem() {
    request()
        .put("/api/signin")
        .then()
        .statusCode(405)
        .contentType("application/problem+json")
        .body("status", equalTo(405));
  }

  @Test
  void anOversizedBodyIsAProblem() {
    String url = "https://example.com/" + "a".repeat(2 * 1024 * 1024);
    assertProblem(owner.tryCreate(Map.of("url", url)), 413, "too-large");
  }

  @Test
  void aBulkCreateMayBeAsLargeAs20Megabytes() {
    String request = "[{\"url\":\"" + newUrl() + "\"}";
    int megabyte = 1024 * 1024;

    owner.postJson("/api/links/bulk", request + " ".repeat(19 * megabyte) + "]").expect(200);
    assertProblem(
        owner.postJson("/api/links/bulk", request + " ".repeat(21 * megabyte) + "]"),
        413,
        "too-large");
  }

  @Test
  void anOversizedPathIsAProblem() {
    assertProblem(anyone.visit("a".repeat(40_000)), 414, "too-large");
  }

  @Test
  void aBodyThatAVisitIgnoresDoesNotHoldUpTheNext() {
    String path = "/" + owner.create(newUrl()).code();
    for (int kilobytes : List.of(1, 64, 100, 150, 200, 500)) {
      anyone.send("GET", path, BodyPublishers.ofByteArray(new byte[kilobytes * 1024])).expect(302);
      anyone.get(path).expect(302);
      anyone.get(path).expect(302);
    }
  }
}
