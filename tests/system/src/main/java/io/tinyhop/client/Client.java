package io.tinyhop.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/**
 * One caller of one Tinyhop address. Immutable and safe to share between threads.
 *
 * <p>A method that returns a {@link Reply} accepts any status; the others throw unless the call
 * succeeds. A redirect is never followed: destinations are other people's servers.
 */
public final class Client {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final int LARGEST_PAGE = 1000;
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .proxy(HttpClient.Builder.NO_PROXY)
          // Replies are small, so handing each to a pool would cost more than reading it.
          .executor(Runnable::run)
          .build();

  private final URI address;
  private final Map<String, String> headers;

  /** A caller with no credentials. */
  public Client(URI address) {
    this(address, Map.of());
  }

  private Client(URI address, Map<String, String> headers) {
    this.address = address;
    this.headers = headers;
  }

  /** The same caller at another address, such as one replica's own port. */
  public Client at(URI otherAddress) {
    return new Client(otherAddress, headers);
  }

  public Client withHeader(String name, String value) {
    var more = new HashMap<>(headers);
    more.put(name, value);
    return new Client(address, Map.copyOf(more));
  }

  public Client withToken(String token) {
    return withHeader("Authorization", "Bearer " + token);
  }

  public Client withUserAgent(String userAgent) {
    return withHeader("User-Agent", userAgent);
  }

  public Reply signUp(String name, String username, String password) {
    return post("/api/signup", Map.of("name", name, "username", username, "password", password));
  }

  public Reply signIn(String username, String password) {
    return post("/api/signin", Map.of("username", username, "password", password));
  }

  /** Signs up under an unused name, and signs in. */
  public Account newAccount() {
    String username = "user-" + UUID.randomUUID();
    String password = UUID.randomUUID().toString();
    String id = signUp("Test account", username, password).expect(200).text("/id");
    String token = signIn(username, password).expect(200).text("/token");
    return new Account(id, username, password, token, withToken(token));
  }

  public Reply tryCreate(Map<String, ?> fields) {
    return post("/api/links", fields);
  }

  public Link create(Map<String, ?> fields) {
    return Link.from(tryCreate(fields).expect(200, 201).json());
  }

  public Link create(String url) {
    return create(Map.of("url", url));
  }

  /** The link as it is now, with its counts. */
  public Link link(String code) {
    return Link.from(get("/api/links/" + code).expect(200).json());
  }

  /** All the caller's links, newest first. */
  public List<Link> links() {
    return items("/api/links?limit=" + LARGEST_PAGE, Link::from);
  }

  /** The items of every page of a list. {@code firstPage} is a path with a query. */
  public <T> List<T> items(String firstPage, Function<JsonNode, T> reader) {
    var items = new ArrayList<T>();
    String path = firstPage;
    while (true) {
      JsonNode page = get(path).expect(200).json();
      page.required("items").forEach(item -> items.add(reader.apply(item)));
      if (!page.hasNonNull("next")) {
        return items;
      }
      path = firstPage + "&cursor=" + encoded(page.get("next"));
    }
  }

  public void deleteLink(String code) {
    delete("/api/links/" + code).expect(204);
  }

  public Reply visit(String code) {
    return get("/" + code);
  }

  public Reply get(String path) {
    return send("GET", path, BodyPublishers.noBody());
  }

  public Reply head(String path) {
    return send("HEAD", path, BodyPublishers.noBody());
  }

  public Reply delete(String path) {
    return send("DELETE", path, BodyPublishers.noBody());
  }

  /** Posts {@code body} written as JSON. */
  public Reply post(String path, Object body) {
    return postJson(path, Json.write(body));
  }

  public Reply put(String path, Object body) {
    return sendJson("PUT", path, body);
  }

  public Reply patch(String path, Object body) {
    return sendJson("PATCH", path, body);
  }

  public Reply sendJson(String method, String path, Object body) {
    return withHeader("Content-Type", "application/json")
        .send(method, path, BodyPublishers.ofString(Json.write(body)));
  }

  /** Posts text as it stands, well-formed or not. */
  public Reply postJson(String path, String json) {
    return withHeader("Content-Type", "application/json")
        .send("POST", path, BodyPublishers.ofString(json));
  }

  public Reply send(String method, String path, BodyPublisher body) {
    var request = HttpRequest.newBuilder(URI.create(address + path)).timeout(PATIENCE);
    headers.forEach(request::header);
    try {
      var response = HTTP.send(request.method(method, body).build(), BodyHandlers.ofString());
      return new Reply(response.statusCode(), response.headers(), response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(method + " " + path, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(method + " " + path + " was interrupted", e);
    }
  }

  /** The lines of a reply that is too long to keep. */
  public long countLines(String path) throws IOException, InterruptedException {
    var request = HttpRequest.newBuilder(URI.create(address + path));
    headers.forEach(request::header);
    try (var lines = HTTP.send(request.build(), BodyHandlers.ofLines()).body()) {
      return lines.count();
    }
  }

  private static String encoded(JsonNode cursor) {
    return URLEncoder.encode(cursor.asText(), StandardCharsets.UTF_8);
  }
}
