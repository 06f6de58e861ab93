package io.tinyhop.stacks;

import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.servers.Launch;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Probe;
import io.tinyhop.servers.Server;
import io.tinyhop.servers.Toolchain;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A mail server on loopback that keeps what it gets. */
public final class Mailpit implements Server {
  private static final String LOGIN = "tinyhop:p@ss$word";
  private final int smtpPort = Ports.free();
  private final int httpPort = Ports.free();
  private final Client api = new Client(URI.create("http://127.0.0.1:" + httpPort));

  @Override
  public String name() {
    return "mailpit";
  }

  @Override
  public List<Integer> ports() {
    return List.of(smtpPort, httpPort);
  }

  @Override
  public Launch prepare() {
    return new Launch(
        List.of(
            Toolchain.program("mailpit").toString(),
            "--smtp=127.0.0.1:" + smtpPort,
            "--listen=127.0.0.1:" + httpPort,
            // It offers STARTTLS with a certificate of its own making, as a new Postfix does.
            "--smtp-tls-cert=sans:mail.invalid",
            "--smtp-tls-key=sans:mail.invalid",
            "--smtp-disable-rdns",
            "--disable-version-check"),
        Map.of("MP_SMTP_AUTH", LOGIN),
        List.of());
  }

  @Override
  public boolean isHealthy() {
    return Probe.accepts(smtpPort) && Probe.accepts(httpPort);
  }

  public Map<String, String> settings() {
    return Map.of(
        "TINYHOP_SMTP_URL",
        "smtp://" + LOGIN.replace("@", "%40") + "@127.0.0.1:" + smtpPort,
        "TINYHOP_MAIL_FROM",
        "Tinyhop <links@example.org>");
  }

  public String address() {
    return "http://127.0.0.1:" + httpPort;
  }

  public int countTo(String recipient) {
    return api.get("/api/v1/search?limit=1&query=to:" + recipient)
        .expect(200)
        .json()
        .required("messages_count")
        .intValue();
  }

  /** Newest first. */
  public List<String> textsTo(String recipient) {
    return api.get("/api/v1/search?query=to:" + recipient)
        .expect(200)
        .json()
        .get("messages")
        .valueStream()
        .map(message -> api.get("/api/v1/message/" + message.get("ID").asText()).text("/Text"))
        .toList();
  }

  /** Waits for a link to that page of the console, and returns its secret. */
  public String tokenFor(String recipient, String page) {
    Pattern link = Pattern.compile("/app/" + page + "#(\\S+)");
    return await()
        .atMost(Duration.ofSeconds(60))
        .until(
            () -> link.matcher(String.join("\n", textsTo(recipient))).results().findFirst(),
            Optional::isPresent)
        .orElseThrow()
        .group(1);
  }
}
