package io.tinyhop.heavy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Reply;
import io.tinyhop.stacks.Receiver;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** A second account, which goes about its work. */
final class Bystander implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Client anyone;
  private final Client client;
  private final Receiver receiver;
  private final List<String> expected = new ArrayList<>();

  Bystander(Client anyone) throws IOException {
    this.anyone = anyone;
    client = anyone.newAccount().client();
    receiver = new Receiver(client, "link.created");
  }

  /** Uses every service, and memory of each size that requests reserve. */
  void isServed() {
    String url = "https://example.com/" + UUID.randomUUID();
    String code = served(() -> client.tryCreate(Map.of("url", url))).expect(200, 201).text("/code");
    expected.add("link.created " + code);
    assertThat(served(() -> anyone.visit(code)).location()).isEqualTo(url);
    for (String path :
        List.of(
            "/api/me",
            "/api/links",
            "/api/links/" + code + "/stats",
            "/api/links/" + code + "/qr?format=png&size=64")) {
      served(() -> client.get(path)).expect(200);
    }
    String padded = "[" + " ".repeat(600_000) + "]";
    served(() -> client.postJson("/api/links/bulk", padded)).expect(200);
  }

  void canImport() {
    String report =
        served(
                () ->
                    client.send(
                        "POST",
                        "/api/imports?dryRun=true",
                        BodyPublishers.ofString("https://example.com/")))
            .expect(202)
            .header("Location");
    await()
        .atMost(PATIENCE)
        .until(() -> served(() -> client.get(report)).text("/state").equals("done"));
  }

  void hearsOfEveryLink() {
    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(receiver.summaries()).containsAll(expected));
  }

  /**
   * On cores that the whole stack shares with the test, MongoDB can miss a deadline, and the
   * request is sent again. A refusal for want of memory or of a place is never excused.
   */
  private static Reply served(Supplier<Reply> request) {
    Reply reply = request.get();
    for (int tries = 1;
        tries < 4 && reply.status() == 503 && reply.body().contains("A server behind Tinyhop");
        tries++) {
      reply = request.get();
    }
    return reply;
  }

  @Override
  public void close() {
    receiver.close();
  }
}
