package io.tinyhop.production;

import com.sun.net.httpserver.HttpServer;
import io.tinyhop.client.CountryFile;
import io.tinyhop.servers.Ports;
import java.io.IOException;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.zip.GZIPOutputStream;

/** Serves last month's edition of a database in which the lower half of IPv4 is France. */
final class CountryServer implements AutoCloseable {

  private final HttpServer server = HttpServer.create(Ports.address(0), 0);

  CountryServer() throws IOException {
    server.createContext(
        "/" + YearMonth.now(ZoneOffset.UTC).minusMonths(1) + ".mmdb.gz",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          try (var out = new GZIPOutputStream(exchange.getResponseBody())) {
            out.write(CountryFile.of(1, half -> half == 0 ? "FR" : ""));
          }
        });
    server.start();
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/MONTH.mmdb.gz";
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
