package io.tinyhop.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Json;
import io.tinyhop.client.Reply;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ways to make a link, and for the first and Shlink's, to change one. */
enum Api {
  TINYHOP,
  BULK,
  TINYURL,
  SHLINK,
  YOURLS,
  IMPORT;

  /** What an imported link brings along. */
  static final int IMPORTED_CLICKS = 1;

  private static final Map<String, String> SHLINK_NAMES =
      Map.of(
          "url",
          "longUrl",
          "title",
          "title",
          "tags",
          "tags",
          "forwardQuery",
          "forwardQuery",
          "startsAt",
          "validSince",
          "expiresAt",
          "validUntil",
          "maxClicks",
          "maxVisits");

  boolean takes(String field) {
    return switch (this) {
      case TINYHOP, BULK, TINYURL -> true;
      case SHLINK -> SHLINK_NAMES.containsKey(field);
      case YOURLS -> field.equals("url") || field.equals("title");
      // An import mends these where a create is refused.
      case IMPORT -> !Set.of("viewers", "redirectStatus", "startsAt", "expiresAt").contains(field);
    };
  }

  /** The peers' clients have a key, and cannot name a team. */
  boolean suits(By by) {
    return (this != SHLINK && this != YOURLS) || (!by.isSession() && by.caller() == by.owner());
  }

  static Map<String, Object> inShlinksWords(Map<String, Object> fields) {
    var body = new HashMap<String, Object>();
    fields.forEach((name, value) -> body.put(SHLINK_NAMES.get(name), value));
    return body;
  }

  /**
   * The outcome's result is the code as the stack spells it. {@code alias} is null for a generated
   * one.
   */
  Step.Outcome create(World world, By by, Site site, String alias, Map<String, Object> fields) {
    Map<String, Object> body = this == SHLINK ? inShlinksWords(fields) : new HashMap<>(fields);
    body.put("domain", world.hostOf(site));
    if (alias != null) {
      body.put(
          switch (this) {
            case TINYHOP, BULK, TINYURL -> "alias";
            case SHLINK -> "customSlug";
            case YOURLS -> "keyword";
            case IMPORT -> "code";
          },
          alias);
    }
    return switch (this) {
      case TINYHOP -> codeAt("/code", world.request(by, "POST /api/links").json(body).send());
      case BULK ->
          codeAt(
              "/items/1/code",
              world
                  .request(by, "POST /api/links/bulk")
                  .json(List.of(Map.of("url", "javascript:void(0)"), body))
                  .send());
      case TINYURL ->
          codeAt("/tinyurl", world.request(by, "POST /api/tinyurl/create").json(body).send());
      case SHLINK ->
          codeAt("/shortCode", world.request(by, "POST /rest/v3/short-urls").json(body).send());
      case YOURLS -> {
        body.remove("domain");
        body.putAll(Map.of("action", "shorturl", "format", "json"));
        yield codeAt(
            "/url/keyword", world.request(by, "POST /yourls-api.php").at(site).form(body).send());
      }
      case IMPORT -> {
        body.put("clicks", IMPORTED_CLICKS);
        Step.Outcome outcome = importFile(world, by, Json.write(body) + "\n", 1);
        yield new Step.Outcome(outcome.isAccepted(), outcome.reply(), alias);
      }
    };
  }

  /** Accepted if so many links came in. */
  static Step.Outcome importFile(World world, By by, String file, int links) {
    Reply started = world.request(by, "POST /api/imports").text(file).send();
    if (started.status() != 202) {
      return Step.Outcome.of(started);
    }
    JsonNode report = world.awaitEnd(by, "GET /api/imports/{}", started.text("/id"));
    return new Step.Outcome(report.path("imported").asInt() == links, report, null);
  }

  private static Step.Outcome codeAt(String pointer, Reply reply) {
    String code = reply.status() / 100 == 2 ? reply.json().at(pointer).textValue() : null;
    return new Step.Outcome(code != null, reply, code);
  }
}
