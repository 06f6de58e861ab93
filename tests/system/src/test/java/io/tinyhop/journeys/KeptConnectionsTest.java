package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Link;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many visits on one connection, as the gateway sends them. */
class KeptConnectionsTest extends Journey {
  private static final int VISITS = 6;

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 307, 308})
  void everyVisitGetsWhatTheFirstDidAndCounts(int status) throws IOException {
    Link link = owner.create(Map.of("url", newUrl() + "?a=1#top", "redirectStatus", status));

    try (var connection = new Connection()) {
      Map<String, String> first = connection.visit(link.code() + "?b=2");
      assertThat(first)
          .containsEntry("status", "" + status)
          .containsEntry("location", link.url().replace("#", "&b=2#"));
      for (int visit = 1; visit < VISITS; visit++) {
        assertThat(connection.visit(link.code() + "?b=2")).isEqualTo(first);
      }
    }
    assertThat(counted(owner, link, VISITS).allClicks()).isEqualTo(VISITS);
  }

  @Test
  void aLinkThatTurnsPrivateIsRefusedOnTheSameConnection() throws IOException {
    Link link = owner.create(newUrl());

    try (var connection = new Connection()) {
      connection.settleOn(link);
      owner.patch("/api/links/" + link.code(), Map.of("private", true)).expect(200);

      onceItHasSpread().until(() -> connection.visit(link.code()).get("status").equals("401"));
      for (int visit = 0; visit < VISITS; visit++) {
        assertThat(connection.visit(link.code())).doesNotContainKey("location");
      }
    }
  }

  @Test
  void aBodyThatLooksLikeAVisitIsNoVisit() throws Exception {
    Link posted = owner.create(Map.of("url", newUrl(), "redirectStatus", 307));
    Link inBody = owner.create(newUrl());
    Link last = owner.create(newUrl());

    try (var connection = new Connection()) {
      for (String method : List.of("GET", "POST")) {
        connection.settleOn(inBody);
        String piece = connection.head("GET", inBody.code(), "");
        connection.send(
            connection.head(
                method, posted.code(), "Content-Length: " + 3 * piece.length() + "\r\n"));
        for (int pieces = 0; pieces < 3; pieces++) {
          Thread.sleep(50); // So that each is read by itself.
          connection.send(piece);
        }

        assertThat(connection.reply()).containsEntry("location", posted.url());
        assertThat(connection.visit(last.code())).containsEntry("location", last.url());
      }
    }
  }

  @Test
  void repliesKeepTheirOrderWhenOneMustWaitForAStore() throws IOException {
    Link quick = owner.create(newUrl());

    try (var connection = new Connection()) {
      for (int round = 0; round < 5; round++) {
        Link slow = owner.create(Map.of("url", newUrl(), "maxClicks", 5));
        connection.settleOn(quick);
        connection.send(connection.head("GET", slow.code(), ""));
        connection.send(connection.head("GET", quick.code(), ""));

        assertThat(connection.reply()).containsEntry("location", slow.url());
        assertThat(connection.reply()).containsEntry("location", quick.url());
      }
    }
  }

  /** To one replica, as the gateway keeps them. */
  private final class Connection implements AutoCloseable {
    private final Socket socket;
    private final BufferedReader replies;

    Connection() throws IOException {
      URI replica = replicas().getFirst();
      socket = new Socket(replica.getHost(), replica.getPort());
      socket.setSoTimeout(10_000);
      socket.setTcpNoDelay(true);
      replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
    }

    void settleOn(Link link) throws IOException {
      for (int visit = 0; visit < VISITS; visit++) {
        assertThat(visit(link.code())).containsEntry("location", link.url());
      }
    }

    Map<String, String> visit(String target) throws IOException {
      send(head("GET", target, ""));
      return reply();
    }

    String head(String method, String target, String more) {
      return "%s /%s HTTP/1.1\r\nHost: %s\r\nUser-Agent: %s\r\n%s\r\n"
          .formatted(method, target, stack.address().getAuthority(), CHROME, more);
    }

    void send(String text) throws IOException {
      socket.getOutputStream().write(text.getBytes(US_ASCII));
    }

    /** Its headers, and its status as one more. */
    Map<String, String> reply() throws IOException {
      Map<String, String> reply = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      reply.put("status", replies.readLine().substring(9, 12));
      for (String line = replies.readLine(); !line.isEmpty(); line = replies.readLine()) {
        reply.put(line.substring(0, line.indexOf(':')), line.substring(line.indexOf(':') + 2));
      }
      long length = Long.parseLong(reply.get("content-length"));
      assertThat(replies.skip(length)).isEqualTo(length);
      return reply;
    }

    @Override
    public void close() throws IOException {
      socket.close();
    }
  }
}
