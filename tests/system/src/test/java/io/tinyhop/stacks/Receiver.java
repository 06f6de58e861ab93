package io.tinyhop.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpServer;
import io.tinyhop.client.Client;
import io.tinyhop.client.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;

/**
 * Takes webhooks at the one address that the shared stack may call, and keeps those whose signature
 * holds.
 */
public final class Receiver implements AutoCloseable {

  private final HttpServer server;
  private final Map<String, JsonNode> byId = Collections.synchronizedMap(new LinkedHashMap<>());
  private final CountDownLatch closed = new CountDownLatch(1);
  private final String path;
  private volatile int status = 204;

  public Receiver(Client owner, String... events) throws IOException {
    this(owner, "/api/webhooks", List.of(events));
  }

  /** {@code route} makes the webhook, and may name a team. */
  public Receiver(Client owner, String route, List<String> events) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.9"), 0), 0);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    Reply made =
        owner
            .post(
                route,
                Map.of(
                    "url",
                    "http://127.0.0.9:" + server.getAddress().getPort() + "/",
                    "events",
                    events))
            .expect(201);
    path = "/api/webhooks/" + made.text("/id");
    var verifier = verifierOf(made.text("/secret"));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            verifier.verify(body, HttpHeaders.of(exchange.getRequestHeaders(), (_, _) -> true));
            int answer = status;
            if (answer == 0) {
              closed.await();
              return;
            } else if (answer == 204) {
              byId.put(
                  exchange.getRequestHeaders().getFirst("webhook-id"),
                  new ObjectMapper().readTree(body));
            }
            exchange.sendResponseHeaders(answer, -1);
          } catch (InterruptedException | WebhookVerificationException e) {
            throw new IOException(e);
          }
        });
    server.start();
  }

  private static Webhook verifierOf(String secret) {
    try {
      return new Webhook(secret);
    } catch (Exception e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** The webhook's place in the API. */
  public String path() {
    return path;
  }

  /** 0 never answers. */
  public void answer(int newStatus) {
    status = newStatus;
  }

  /** Each once, however often it came. */
  public List<JsonNode> events() {
    return List.copyOf(byId.values());
  }

  public List<String> summaries() {
    return events().stream()
        .map(event -> event.get("type").asText() + " " + event.at("/data/code").asText())
        .toList();
  }

  public List<JsonNode> clicks() {
    return events().stream().flatMap(event -> event.at("/data/clicks").valueStream()).toList();
  }

  @Override
  public void close() {
    closed.countDown();
    server.stop(0);
  }
}
