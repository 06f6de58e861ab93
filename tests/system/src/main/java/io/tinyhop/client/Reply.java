package io.tinyhop.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpHeaders;
import java.util.Arrays;

/** An HTTP reply. Its {@code toString} holds all of it: status, headers and body. */
public record Reply(int status, HttpHeaders headers, String body) {

  /** Returns this reply, or throws if it has none of the statuses. */
  public Reply expect(int... statuses) {
    if (Arrays.stream(statuses).noneMatch(expected -> expected == status)) {
      throw new IllegalStateException("Expected " + Arrays.toString(statuses) + ", got " + this);
    }
    return this;
  }

  public String header(String name) {
    return headers
        .firstValue(name)
        .orElseThrow(() -> new IllegalStateException("No " + name + " in " + this));
  }

  /** Where a 302 leads. Throws for any other status. */
  public String location() {
    return expect(302).header("Location");
  }

  public JsonNode json() {
    return Json.read(body);
  }

  /** The value at a JSON pointer such as {@code /user/name}. Throws if there is none. */
  public String text(String pointer) {
    return json().requiredAt(pointer).asText();
  }
}
