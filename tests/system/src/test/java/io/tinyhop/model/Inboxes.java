package io.tinyhop.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.tinyhop.client.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;

/** Receives the webhooks of all worlds. */
final class Inboxes implements AutoCloseable {
  static final String ADDRESS = "127.0.0.9";

  /** One webhook's events, each once. It answers a test with 410, the first time that it comes. */
  final class Inbox {
    private final String name = UUID.randomUUID().toString();
    private final Map<String, JsonNode> events = new LinkedHashMap<>();

    private int seen;

    String newUrl() {
      return "http://"
          + ADDRESS
          + ":"
          + server.getAddress().getPort()
          + "/"
          + name
          + "?"
          + UUID.randomUUID();
    }

    synchronized List<JsonNode> events() {
      return List.copyOf(events.values());
    }

    /** Those since the last call. */
    synchronized List<JsonNode> news() {
      List<JsonNode> news = events.values().stream().skip(seen).toList();
      seen = events.size();
      return news;
    }

    private synchronized int take(String id, JsonNode event) {
      return events.putIfAbsent(id, event) == null
              && event.path("type").asText().equals("webhook.test")
          ? 410
          : 204;
    }

    void close() {
      inboxes.remove("/" + name);
    }
  }

  private final Map<String, Inbox> inboxes = new ConcurrentHashMap<>();
  private final HttpServer server;

  Inboxes() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(ADDRESS), 0), 200);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            JsonNode event = Json.read(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            Inbox inbox = inboxes.get(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(
                inbox == null
                    ? 204
                    : inbox.take(exchange.getRequestHeaders().getFirst("webhook-id"), event),
                -1);
          }
        });
    server.start();
  }

  Inbox open() {
    var inbox = new Inbox();
    inboxes.put("/" + inbox.name, inbox);
    return inbox;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
