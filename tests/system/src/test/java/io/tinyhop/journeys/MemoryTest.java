package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Json;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * One account asks for more memory than a service has. Alone, since other tests on the same cores
 * make Redis late for a flood, which is then refused for that.
 */
@Tag("alone")
class MemoryTest extends Journey {
  private static final String BULK = "/api/links/bulk";
  private static final String PAGE = "/api/links?limit=1000";
  private static final int LINKS = 1000;

  private Account account;
  private Client greedy;
  private List<Long> processes;
  private List<String> codes;

  @BeforeAll
  void makeHeavyLinks() {
    processes = processes();
    account = anyone.newAccount();
    greedy = account.client();
    // Every tenth is stored a second time, percent-encoded, at three times the length.
    List<Map<String, String>> requests =
        IntStream.range(0, LINKS)
            .mapToObj(
                n ->
                    Map.of(
                        "url",
                        newUrl() + "/" + (n % 10 == 0 ? "é".repeat(7970) : "x".repeat(15_940))))
            .toList();
    codes = greedy.post(BULK, requests).expect(200).json().findValuesAsText("code");
    assertThat(codes).hasSize(LINKS);
  }

  @AfterEach
  void noServiceWasRestarted() {
    assertThat(processes()).isEqualTo(processes);
  }

  @AfterAll
  void removeHeavyLinks() {
    admin().delete("/api/admin/users/" + account.username()).expect(204);
  }

  @Test
  void pagesOfHeavyLinksEndEarlyAndMissNone() {
    flood(12, 200, _ -> greedy.get(PAGE));

    assertThat(greedy.get(PAGE).expect(200).json().get("items").size()).isBetween(100, 400);
    for (String list : List.of(PAGE, PAGE + "&q=example&status=active")) {
      assertThat(greedy.items(list, link -> link.get("code").asText()))
          .containsExactlyInAnyOrderElementsOf(codes);
    }
  }

  @Test
  void listsWithoutACursorStayWhole() throws IOException, InterruptedException {
    flood(8, 200, n -> greedy.get(n % 2 == 0 ? "/api/tinyurl/userlinks" : "/api/export"));

    assertThat(greedy.get("/api/tinyurl/userlinks").expect(200).json().findValuesAsText("hash"))
        .containsExactlyInAnyOrderElementsOf(codes);
    assertThat(greedy.countLines("/api/export?format=jsonl")).isEqualTo(LINKS);
  }

  @Test
  void largeBulkCallsTakeTurnsWithOrWithoutALength() {
    // Each is too long for a link, so that they leave nothing behind.
    byte[] body =
        Json.write(
                Stream.generate(() -> Map.of("url", newUrl() + "x".repeat(18_900)))
                    .limit(LINKS)
                    .toList())
            .getBytes(UTF_8);

    flood(12, 200, n -> post(greedy, BULK, body, n % 2 == 0));
  }

  @Test
  void oneEndlessTextIsRefused() {
    assertProblem(
        greedy.post(BULK, List.of(Map.of("url", "x".repeat(19_000_000)))), 413, "too-large");
  }

  @Test
  void bodiesThatGrowWhenParsedTakeTurns() {
    byte[] objects = ("{\"other\":[" + "{},".repeat(340_000) + "{}]}").getBytes(UTF_8);
    byte[] text = Json.write(Map.of("name", "x".repeat(1_000_000))).getBytes(UTF_8);

    flood(60, 422, n -> post(greedy, "/api/tinyurl/create", objects, n % 2 == 0));
    flood(200, 422, n -> post(anyone, "/api/signup", text, n % 2 == 0));
  }

  @Test
  void hundredsOfSingleReadsAreServed() {
    Parallel.map(400, 400, _ -> greedy.get("/api/links/" + codes.getFirst()))
        .forEach(reply -> reply.expect(200));
  }

  @Test
  void anImportCanCollideWithHeavyLinks() {
    String file =
        codes.stream()
            .map(code -> code + ",https://example.org/\n")
            .collect(Collectors.joining("", "code,url\n", ""));

    for (Reply started :
        Parallel.map(
            4, 4, _ -> greedy.send("POST", "/api/imports", BodyPublishers.ofString(file)))) {
      String report = started.expect(202).header("Location");
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> greedy.get(report).text("/state").equals("done"));
      assertThat(greedy.get(report).text("/rejected")).isEqualTo("1000");
    }
  }

  @Test
  void repliesThatNobodyReadsHoldOnlyTheirAccountsShare() throws IOException {
    List<Socket> readers = new ArrayList<>();
    try {
      for (int n = 0; n < 30; n++) {
        var socket = new Socket(stack.address().getHost(), stack.address().getPort());
        readers.add(socket);
        socket
            .getOutputStream()
            .write(
                ("GET /api/tinyurl/userlinks HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                        + account.token()
                        + "\r\n\r\n")
                    .getBytes(UTF_8));
      }
      await().until(() -> readers.stream().anyMatch(MemoryTest::hasReply));
      anotherAccountIsServed();
    } finally {
      for (Socket socket : readers) {
        socket.close();
      }
    }

    // The largest bulk call is let in only once its account holds nothing else that is large.
    String padded = "[" + " ".repeat(19_000_000) + "]";
    await()
        .atMost(Duration.ofSeconds(40))
        .until(() -> greedy.postJson(BULK, padded).status() == 200);
  }

  private static boolean hasReply(Socket socket) {
    try {
      return socket.getInputStream().available() > 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends requests all at once. Each gets its usual status or 503, and some get the former. */
  private void flood(int requests, int usual, IntFunction<Reply> send) {
    var statuses =
        CompletableFuture.supplyAsync(
            () ->
                Parallel.map(
                    requests,
                    requests,
                    n -> {
                      Reply reply = send.apply(n);
                      if (reply.status() == 503) {
                        assertThat(reply.header("Retry-After")).isEqualTo("2");
                      }
                      return reply.status();
                    }),
            Thread::startVirtualThread);
    do {
      anotherAccountIsServed();
    } while (!statuses.isDone());
    assertThat(statuses.join()).contains(usual).isSubsetOf(usual, 503);
  }

  private void anotherAccountIsServed() {
    stranger.create(newUrl());
    stranger.get("/api/links").expect(200);
    stranger.get("/api/me").expect(200);
  }

  private static Reply post(Client caller, String path, byte[] body, boolean inChunks) {
    BodyPublisher publisher =
        inChunks
            ? BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))
            : BodyPublishers.fromPublisher(
                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)), body.length);
    return caller.withHeader("Content-Type", "application/json").send("POST", path, publisher);
  }

  private List<Long> processes() {
    return Stream.of("link-service", "auth-service")
        .map(name -> stack.process(name).orElseThrow().pid())
        .toList();
  }
}
