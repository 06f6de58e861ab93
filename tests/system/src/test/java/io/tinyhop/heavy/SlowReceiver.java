package io.tinyhop.heavy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Takes any number of webhooks' events, each just within the time that it has. */
final class SlowReceiver implements AutoCloseable {
  private static final Duration DELAY = Duration.ofSeconds(8);

  private final HttpServer server;
  private final AtomicInteger begun = new AtomicInteger();

  SlowReceiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.9"), 0), 200);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            begun.incrementAndGet();
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            Thread.sleep(DELAY);
            exchange.sendResponseHeaders(204, -1);
          } catch (InterruptedException e) {
            throw new IOException(e);
          }
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.9:" + server.getAddress().getPort() + "/";
  }

  /** The requests that have come so far. */
  int begun() {
    return begun.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
