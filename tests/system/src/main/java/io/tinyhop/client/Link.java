package io.tinyhop.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/** A link as the API gave it at one moment. */
public record Link(
    String id,
    String code,
    String url,
    String shortUrl,
    boolean isPrivate,
    String status,
    Instant createdAt,
    Instant expiresAt,
    long clicks,
    long botClicks) {

  public static Link from(JsonNode json) {
    return new Link(
        json.required("id").asText(),
        json.required("code").asText(),
        json.required("url").asText(),
        json.required("shortUrl").asText(),
        json.required("private").asBoolean(),
        json.required("status").asText(),
        Instant.parse(json.required("createdAt").asText()),
        Instant.parse(json.required("expiresAt").asText()),
        json.required("clicks").asLong(),
        json.required("botClicks").asLong());
  }

  public long allClicks() {
    return clicks + botClicks;
  }
}
