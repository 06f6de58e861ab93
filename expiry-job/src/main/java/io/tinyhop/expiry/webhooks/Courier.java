package io.tinyhop.expiry.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Gatherers;
import java.util.zip.GZIPInputStream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Sends one delivery, signed as Standard Webhooks lays down. */
@Singleton
class Courier {

  private static final int CLICKS_A_REQUEST = 1000;
  private static final int LONGEST_ERROR = 200;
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

  Attempt send(Webhook webhook, Delivery delivery) {
    byte[] data = requireNonNull(delivery.data()).getData();
    try {
      return delivery.type().equals(EventType.CLICKED.label())
          ? sendClicks(webhook, delivery, data)
          : post(webhook, delivery, "", new String(data, UTF_8));
    } catch (IOException e) {
      String reason = Objects.toString(e.getMessage(), e.getClass().getSimpleName());
      return new Attempt(
          Instant.now(), null, reason.substring(0, Math.min(LONGEST_ERROR, reason.length())));
    }
  }

  /** The log's lines are the clicks as JSON already, but for the default domain's name. */
  private Attempt sendClicks(Webhook webhook, Delivery delivery, byte[] part) throws IOException {
    String recorded = domains.table().standard().baseUrl();
    String host = (recorded == null ? baseUrl : URI.create(recorded)).getHost();
    Attempt attempt = new Attempt(Instant.now(), null, null);
    try (var lines =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(new ByteArrayInputStream(part), 1 << 16), UTF_8),
            1 << 16)) {
      Iterator<List<String>> groups =
          lines.lines().gather(Gatherers.windowFixed(CLICKS_A_REQUEST)).iterator();
      for (int number = 1; attempt.error() == null && groups.hasNext(); number++) {
        String clicks =
            String.join(",", groups.next())
                .replace("\"domain\":\"\"", "\"domain\":\"" + host + "\"");
        attempt = post(webhook, delivery, "-" + number, "{\"clicks\":[" + clicks + "]}");
      }
    }
    return attempt;
  }

  private Attempt post(Webhook webhook, Delivery delivery, String idSuffix, String data)
      throws IOException {
    byte[] body =
        ("{\"type\":\""
                + delivery.type()
                + "\",\"timestamp\":\""
                + delivery.createdAt()
                + "\",\"data\":"
                + data
                + "}")
            .getBytes(UTF_8);
    String id = delivery.id().toHexString() + idSuffix;
    String time = Long.toString(Instant.now().getEpochSecond());
    int status =
        outbound
            .post(
                URI.create(webhook.url()),
                Map.of(
                    "webhook-id",
                    id,
                    "webhook-timestamp",
                    time,
                    "webhook-signature",
                    WebhookSecrets.sign(webhook.secret(), id, time, body)),
                body)
            .status();
    return new Attempt(Instant.now(), status, status / 100 == 2 ? null : "The reply was " + status);
  }
}
