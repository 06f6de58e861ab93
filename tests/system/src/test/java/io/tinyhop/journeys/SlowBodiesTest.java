package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.servers.Home;
import io.tinyhop.stacks.SharedStack;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlowBodiesTest extends Journey {

  private static final int SECONDS = 18;

  private String token = "";

  @BeforeAll
  void keepAToken() {
    token = anyone.newAccount().token();
  }

  /** All at once, since each takes as long as the limit. */
  @Test
  void aTrickleIsCutOffOnEveryRouteASlowUploadIsNotAndNoFaultIsLogged() throws Exception {
    String passing = "/" + owner.create(Map.of("url", newUrl(), "redirectStatus", 307)).code();
    List<String> paths =
        List.of("/api/signin", "/api/links", "/api/links/bulk", "/api/imports", passing);
    int loggedBefore = faultsLogged();

    try (var senders = Executors.newVirtualThreadPerTaskExecutor()) {
      List<Future<String>> trickles = new ArrayList<>();
      for (String path : paths) {
        // One that breaks off, and one that trickles.
        try (Socket socket = begin(path, 1000)) {
          socket.getOutputStream().write(' ');
          Thread.sleep(100);
        }
        trickles.add(senders.submit(sending(path, "", 1, 1000)));
      }
      var unread = senders.submit(sending("/api/no-such-route", "", 1, 1000));
      var midway =
          senders.submit(
              sending("/api/links", "{\"url\":\"https://example.com\",\"tags\":[", 1, 1000));
      var bulk = senders.submit(sending("/api/links/bulk", "[]", 1024, 2 + SECONDS * 1024));
      var visit = senders.submit(sending(passing, "", 1024, SECONDS * 1024));

      trickles.add(midway);
      for (Future<String> trickle : trickles) {
        assertThat(trickle.get()).startsWith("HTTP/1.1 400").contains("too slowly");
      }
      assertThat(unread.get()).startsWith("HTTP/1.1 404");
      assertThat(bulk.get()).startsWith("HTTP/1.1 200");
      assertThat(visit.get()).startsWith("HTTP/1.1 307");
    }
    assertThat(faultsLogged()).isEqualTo(loggedBefore);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/api/no-such-route", "/api/admin/users", "/api/me", "/noSuchOne"})
  void aRefusalDoesNotCostTheConnectionWhenTheBodyComesLate(String path) throws Exception {
    try (Socket socket = begin(path, 2)) {
      Thread.sleep(200);
      socket
          .getOutputStream()
          .write("{}GET /api/health HTTP/1.0\r\nHost: localhost\r\n\r\n".getBytes(US_ASCII));

      assertThat(new String(socket.getInputStream().readAllBytes(), US_ASCII))
          .startsWith("HTTP/1.1 40")
          .contains("HTTP/1.1 200");
    }
  }

  /** Sends the start, then spaces until the body is whole or a reply comes, and gives the reply. */
  private Callable<String> sending(String path, String start, int bytesASecond, int length) {
    return () -> {
      try (Socket socket = begin(path, length)) {
        InputStream reply = socket.getInputStream();
        socket.getOutputStream().write(start.getBytes(US_ASCII));
        for (int second = 0; second < SECONDS && reply.available() == 0; second++) {
          socket.getOutputStream().write(" ".repeat(bytesASecond).getBytes(US_ASCII));
          Thread.sleep(1000);
        }
        byte[] bytes = new byte[4096];
        return new String(bytes, 0, reply.read(bytes), US_ASCII);
      }
    };
  }

  private Socket begin(String path, int length) throws IOException {
    var socket = new Socket(stack.address().getHost(), stack.address().getPort());
    // Shorter than the gateway's wait for a body that has stopped.
    socket.setSoTimeout(10_000);
    String head =
        "POST %s HTTP/1.1\r\nHost: %s\r\nAuthorization: %s\r\nContent-Type: application/json\r\nContent-Length: %s\r\n\r\n"
            .formatted(path, stack.address().getAuthority(), token, length);
    socket.getOutputStream().write(head.getBytes(US_ASCII));
    return socket;
  }

  private static int faultsLogged() throws IOException {
    int faults = 0;
    for (String service :
        List.of("auth-service", "link-service", "redirect-service", "redirect-service-2")) {
      faults +=
          Files.readString(new Home(SharedStack.HOME).log(service)).split(" ERROR ", -1).length - 1;
    }
    return faults;
  }
}
