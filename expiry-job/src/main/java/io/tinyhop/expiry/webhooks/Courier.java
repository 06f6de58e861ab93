package io.tinyhop.expiry.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tinyhop.events.Deliveries.Attempt;
import io.tinyhop.events.Deliveries.Delivery;
import io.tinyhop.events.EventType;
import io.tinyhop.events.WebhookSecrets;
import io.tinyhop.events.Webhooks.Webhook;
import io.tinyhop.links.domains.DomainDirectory;
import io.tinyhop.outbound.Outbound;
import jakarta.inject.Singleton;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPInputStream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Sends one delivery, signed as Standard Webhooks lays down. */
@Singleton
class Courier {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int CLICKS_A_REQUEST = 1000;

  /** A body is held for as long as its receiver takes. A thousand ordinary clicks fit in this. */
  private static final int BYTES_A_REQUEST = 256 * 1024;

  private static final int LONGEST_ERROR = 200;

  /** How it went, and how long the receiver asks to be left alone. */
  record Result(Attempt attempt, Duration retryAfter) {}

  private final Outbound outbound;
  private final DomainDirectory domains;
  private final URI baseUrl;

  Courier(
      Outbound outbound,
      DomainDirectory domains,
      @ConfigProperty(name = "tinyhop.base-url") URI baseUrl) {
    this.outbound = outbound;
    this.domains = domains;
    this.baseUrl = baseUrl;
  }

  /** It asks before each request whether that is still wanted, and is empty if one was not. */
  Optional<Result> send(Webhook webhook, Delivery delivery, BooleanSupplier isWanted) {
    byte[] data = requireNonNull(delivery.data()).getData();
    try {
      if (delivery.type().equals(EventType.CLICKED.label())) {
        return sendClicks(webhook, delivery, data, isWanted);
      } else if (!isWanted.getAsBoolean()) {
        return Optional.empty();
      }
      return Optional.of(
          post(webhook, delivery.id().toHexString(), bodyOf(delivery, JSON.readTree(data))));
    } catch (IOException e) {
      String reason = Objects.toString(e.getMessage(), e.getClass().getSimpleName());
      return Optional.of(
          new Result(
              new Attempt(
                  Instant.now(),
                  null,
                  reason.substring(0, Math.min(LONGEST_ERROR, reason.length()))),
              Duration.ZERO));
    }
  }

  private Optional<Result> sendClicks(
      Webhook webhook, Delivery delivery, byte[] part, BooleanSupplier isWanted)
      throws IOException {
    var result = new Result(new Attempt(Instant.now(), null, null), Duration.ZERO);
    try (var text =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(new ByteArrayInputStream(part), 8192), UTF_8))) {
      Iterator<String> lines = text.lines().iterator();
      for (int number = 1; result.attempt().error() == null && lines.hasNext(); number++) {
        if (!isWanted.getAsBoolean()) {
          return Optional.empty();
        }
        result =
            post(webhook, delivery.id().toHexString() + "-" + number, nextClicks(delivery, lines));
      }
    }
    return Optional.of(result);
  }

  /** The log's lines are the clicks as JSON already, but for the default domain's name. */
  private byte[] nextClicks(Delivery delivery, Iterator<String> lines) throws IOException {
    String recorded = domains.table().standard().baseUrl();
    String defaultHost = (recorded == null ? baseUrl : URI.create(recorded)).getHost();
    ObjectNode data = JSON.createObjectNode();
    ArrayNode clicks = data.putArray("clicks");
    for (int bytes = 0;
        clicks.size() < CLICKS_A_REQUEST && bytes < BYTES_A_REQUEST && lines.hasNext(); ) {
      byte[] line = lines.next().getBytes(UTF_8);
      ObjectNode click = JSON.readValue(line, ObjectNode.class);
      clicks.add(
          click.path("domain").asText().isEmpty() ? click.put("domain", defaultHost) : click);
      bytes += line.length;
    }
    return bodyOf(delivery, data);
  }

  private static byte[] bodyOf(Delivery delivery, JsonNode data) throws IOException {
    return JSON.writeValueAsBytes(
        JSON.createObjectNode()
            .put("type", delivery.type())
            .put("timestamp", delivery.createdAt().toString())
            .set("data", data));
  }

  private Result post(Webhook webhook, String id, byte[] body) throws IOException {
    String time = Long.toString(Instant.now().getEpochSecond());
    Outbound.Receipt receipt =
        outbound.post(
            URI.create(webhook.url()),
            Map.of(
                "webhook-id",
                id,
                "webhook-timestamp",
                time,
                "webhook-signature",
                WebhookSecrets.sign(webhook.secret(), id, time, body)),
            body);
    int status = receipt.status();
    return new Result(
        new Attempt(Instant.now(), status, status / 100 == 2 ? null : "The reply was " + status),
        receipt.retryAfter());
  }
}
