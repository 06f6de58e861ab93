package io.tinyhop.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.client.Client;
import io.tinyhop.client.Json;
import io.tinyhop.client.Reply;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** One call by someone in a world, in the dialect of the route's API. */
final class Request {
  private final World world;
  private final By by;
  private final String route;
  private final Map<String, Object> query = new LinkedHashMap<>();
  private Client client;
  private String path;
  private String body = "";

  /** {@code route} is a method and a path, in which each {@code {}} takes a value as it is. */
  Request(World world, By by, String route, String... values) {
    this.world = world;
    this.by = by;
    this.route = route;
    path = route.substring(route.indexOf(' ') + 1).replace("{}", "%s").formatted((Object[]) values);
    client = world.installation.anyone;
    String credential = world.credentialOf(by);
    if (path.startsWith("/rest/")) {
      header("X-Api-Key", credential);
    } else if (path.startsWith("/yourls-api.php")) {
      query("signature", credential);
    } else if (credential != null) {
      client = client.withToken(credential);
    }
    if (by.owner() != by.caller()) {
      query("team", world.kept(by.owner(), "id"));
    }
  }

  Request below(String more) {
    path += more;
    return this;
  }

  Request query(String name, String value) {
    query.put(name, value);
    return this;
  }

  Request header(String name, String value) {
    client = client.withHeader(name, value);
    return this;
  }

  /** For a link on this domain. */
  Request on(Site site) {
    return site == Site.MAIN ? this : query("domain", world.hostOf(site));
  }

  /** Sent to this domain. */
  Request at(Site site) {
    return header("Host", world.hostOf(site));
  }

  /** An empty object is not sent with a {@code DELETE}. */
  Request json(Object value) {
    return route.startsWith("DELETE") && value.equals(Map.of())
        ? this
        : header("Content-Type", "application/json").text(Json.write(value));
  }

  Request form(Map<String, ?> fields) {
    return header("Content-Type", "application/x-www-form-urlencoded").text(encoded(fields));
  }

  Request text(String text) {
    body = text;
    return this;
  }

  Reply send() {
    String target =
        path + (query.isEmpty() ? "" : (path.contains("?") ? "&" : "?") + encoded(query));
    return world.exchange(
        by,
        route,
        body,
        () ->
            client.send(
                route.substring(0, route.indexOf(' ')),
                target,
                body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body)));
  }

  private static String encoded(Map<String, ?> fields) {
    return fields.entrySet().stream()
        .filter(field -> field.getValue() != null)
        .map(
            field ->
                URLEncoder.encode(field.getKey(), UTF_8)
                    + "="
                    + URLEncoder.encode(field.getValue().toString(), UTF_8))
        .collect(Collectors.joining("&"));
  }
}
