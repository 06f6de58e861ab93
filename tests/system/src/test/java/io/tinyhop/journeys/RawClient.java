package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.client.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sends a request as it is written, where Java's client would refuse it or escape it. */
record RawClient(URI server, InetAddress from) {
  RawClient(URI server) {
    this(server, InetAddress.ofLiteral("127.0.0.1"));
  }

  /** Each header is a whole line. */
  Reply get(String target, String... headers) {
    return send(
        "GET " + target + " HTTP/1.1",
        Stream.concat(Stream.of("Host: " + server.getAuthority()), Stream.of(headers)).toList());
  }

  Reply send(String firstLine, List<String> headers) {
    return send(firstLine, headers, "");
  }

  Reply send(String firstLine, List<String> headers, String body) {
    try (var socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), server.getPort(), from, 0)) {
      socket.setSoTimeout(30_000);
      String request =
          Stream.of(List.of(firstLine), headers, List.of("Connection: close", "", body))
              .flatMap(List::stream)
              .collect(Collectors.joining("\r\n"));
      socket.getOutputStream().write(request.getBytes(UTF_8));
      String[] reply =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      Map<String, List<String>> fields =
          reply[0]
              .lines()
              .skip(1)
              .map(line -> line.split(": ", 2))
              .collect(
                  Collectors.groupingBy(
                      field -> field[0].toLowerCase(Locale.ROOT),
                      Collectors.mapping(field -> field[1], Collectors.toList())));
      return new Reply(
          Integer.parseInt(reply[0].substring(9, 12)),
          HttpHeaders.of(fields, (_, _) -> true),
          reply[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(firstLine, e);
    }
  }
}
