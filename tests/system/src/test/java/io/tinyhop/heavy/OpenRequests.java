package io.tinyhop.heavy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Requests whose bodies have begun, and do not end until this is closed. */
final class OpenRequests implements AutoCloseable {
  private final URI address;
  private final List<Socket> sockets = new ArrayList<>();

  OpenRequests(URI address) {
    this.address = address;
  }

  /** {@code rest} is the further headers, and the start of the body. */
  void begin(String request, String credential, String rest) throws IOException {
    var socket = new Socket(address.getHost(), address.getPort());
    sockets.add(socket);
    socket
        .getOutputStream()
        .write(
            (request
                    + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                    + credential
                    + "\r\n"
                    + rest)
                .getBytes(UTF_8));
  }

  /** How many have a reply already. */
  int answered() throws IOException {
    int count = 0;
    for (Socket socket : sockets) {
      count += socket.getInputStream().available() > 0 ? 1 : 0;
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
