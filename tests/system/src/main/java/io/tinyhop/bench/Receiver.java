package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.client.Reply;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Takes webhooks' deliveries, and counts how often a text occurs in them. It speaks HTTP itself,
 * because it shares the cores with what is measured.
 */
final class Receiver implements AutoCloseable {
  private static final String LENGTH = "Content-Length:";
  private static final byte[] TAKEN =
      "HTTP/1.1 204 No Content\r\n\r\n".getBytes(StandardCharsets.US_ASCII);

  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final AtomicLong received = new AtomicLong();
  private final String counted;

  Receiver(String counted) throws IOException {
    this.counted = counted;
    Thread.ofPlatform().daemon().start(this::serve);
  }

  Reply subscribe(Client owner, String event) {
    return owner.post(
        "/api/webhooks",
        Map.of("url", "http://127.0.0.1:" + server.getLocalPort(), "events", List.of(event)));
  }

  long received() {
    return received.get();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private void serve() {
    try (Socket connection = server.accept()) {
      Thread.ofPlatform().daemon().start(this::serve);
      var in =
          new BufferedReader(
              new InputStreamReader(connection.getInputStream(), StandardCharsets.ISO_8859_1),
              1 << 16);
      int length = 0;
      for (String line; (line = in.readLine()) != null; ) {
        if (line.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
          length = Integer.parseInt(line.substring(LENGTH.length()).strip());
        } else if (line.isEmpty()) {
          count(in, length);
          connection.getOutputStream().write(TAKEN);
        }
      }
    } catch (IOException _) {
      // The sender or the benchmark has ended. A delivery that is cut short is sent again.
    }
  }

  private void count(Reader in, int length) throws IOException {
    CharBuffer body = CharBuffer.allocate(length);
    while (body.hasRemaining()) {
      if (in.read(body) < 0) {
        throw new EOFException();
      }
    }
    String text = body.flip().toString();
    for (int at = text.indexOf(counted); at >= 0; at = text.indexOf(counted, at + 1)) {
      received.incrementAndGet();
    }
  }
}
