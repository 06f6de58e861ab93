package io.tinyhop.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Loopback ports. */
public final class Ports {
  public static final String HOST = "127.0.0.1";

  // Below the ephemeral range, so that no outgoing connection borrows a stopped server's port.
  private static final int FIRST = 20_000;
  private static final int LAST = 32_000;

  // Two programs that choose ports at once stay apart if one has the odd and one the even.
  private static final int PARITY = Integer.getInteger("tinyhop.port-parity", -1);
  private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

  private Ports() {}

  /** A port that nothing listens on, and that no earlier caller was given. */
  public static int free() {
    return ThreadLocalRandom.current()
        .ints(1_000, FIRST, LAST)
        .filter(port -> PARITY < 0 || port % 2 == PARITY % 2)
        .filter(port -> isFree(port) && GIVEN.add(port))
        .findFirst()
        .orElseThrow(() -> new StackException("No free port from " + FIRST + " to " + LAST + "."));
  }

  public static InetSocketAddress address(int port) {
    return new InetSocketAddress(InetAddress.ofLiteral(HOST), port);
  }

  public static boolean isFree(int port) {
    try (var socket = new ServerSocket()) {
      socket.bind(address(port));
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}
