package io.tinyhop.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;

/** Questions put to a server on loopback. No answer counts as "no". */
public final class Probe {
  private static final int TIMEOUT_MILLIS = 2_000;

  private Probe() {}

  /** Whether the reply to {@code request} starts with {@code expected}. */
  public static boolean replies(int port, String request, String expected) {
    try (var socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(Ports.address(port), TIMEOUT_MILLIS);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readNBytes(expected.length()), UTF_8)
          .equals(expected);
    } catch (IOException silent) {
      return false;
    }
  }

  /**
   * Whether it notices that a caller has left. The kernel takes connections for a process that
   * hangs, and cannot do this.
   */
  public static boolean hangsUp(int port) {
    try (var socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(Ports.address(port), TIMEOUT_MILLIS);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.shutdownOutput();
      socket.getInputStream().readAllBytes();
      return true;
    } catch (SocketTimeoutException | ConnectException silent) {
      return false;
    } catch (IOException reset) {
      return true; // RabbitMQ hangs up so.
    }
  }

  public static boolean accepts(int port) {
    return replies(port, "", "");
  }

  public static boolean answersHttp(int port, String path, int status) {
    return replies(
        port,
        "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
        "HTTP/1.1 " + status);
  }
}
