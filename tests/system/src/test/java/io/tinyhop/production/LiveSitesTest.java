package io.tinyhop.production;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
import io.tinyhop.stacks.Stacks;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sites that a browser reads well, on a stack whose only links lead to this test's servers. */
class LiveSitesTest {
  private static final String OK = "200 OK\r\nContent-Type: text/html";
  private static final String MOVED = "302 Found\r\nLocation: ";

  private final List<ServerSocket> servers = new ArrayList<>();

  /** A site's answer to a request's head, and what a check of it must find. */
  private record Site(String name, Function<String, byte[]> answer, String found) {}

  private static Site titled(String label, String meant, String title) {
    return new Site(
        label + " in the header",
        _ -> reply(OK + "; charset=" + label, "<title>" + title + "</title>", meant),
        "200 " + title);
  }

  private static Site page(String name, String html, String charset, String title) {
    return new Site(name, _ -> reply(OK, html, charset), "200 " + title);
  }

  private static Site moved(String location, String asked) {
    return new Site(
        location,
        request ->
            request.startsWith("GET /old/page?1 ")
                ? reply(MOVED + location)
                : request.startsWith("GET " + asked + " ")
                    ? reply(OK, "<title>Here</title>", "UTF-8")
                    : reply("404 Not Found"),
        "200 Here");
  }

  private static final List<Site> SITES =
      List.of(
          titled("ISO-8859-1", "windows-1252", "“Sale” – 5 €"),
          titled("Shift_JIS", "windows-31j", "①髙島屋"),
          titled("gb2312", "GBK", "朱镕基"),
          page(
              "Shift_JIS in the page",
              "<meta charset=Shift_JIS><title>①髙島屋</title>",
              "windows-31j",
              "①髙島屋"),
          page(
              "a long head",
              "<head><script>" + "x();".repeat(175_000) + "</script><title>Late</title>",
              "UTF-8",
              "Late"),
          new Site("an invented status", _ -> reply("999 Request denied"), "999 null"),
          new Site(
              "a cookie",
              request ->
                  request.contains("seen=1")
                      ? reply(OK, "<title>In</title>", "UTF-8")
                      : reply(MOVED + "/old/page?1\r\nSet-Cookie: seen=1"),
              "200 In"),
          new Site("another scheme", _ -> reply(MOVED + "mailto:sales@example.com"), "302 null"),
          new Site("a loop", _ -> reply(MOVED + "/old/page?1"), "failed"),
          new Site("a page that is gone", _ -> reply("410 Gone"), "failed"),
          moved("/a b", "/a%20b"),
          moved("straße?a=1|2#top", "/old/stra%C3%9Fe?a=1%7C2"));

  @Test
  void eachIsReadAsABrowserReadsIt(@TempDir Path home) throws IOException {
    Stack stack =
        Stacks.in(
            home,
            Map.of(
                "TINYHOP_PORT",
                "" + Ports.free(),
                "TINYHOP_FETCH_DESTINATIONS",
                "on",
                "TINYHOP_OUTBOUND_ALLOW",
                "127.0.9.0/24"));
    try {
      stack.up();
      Client user = new Client(stack.address()).newAccount().client();
      Map<Site, Link> links = new LinkedHashMap<>();
      for (Site site : SITES) {
        links.put(site, user.create(serve(site) + "/old/page?1"));
      }
      var softly = new SoftAssertions();
      links.forEach(
          (site, link) -> {
            JsonNode checked =
                await()
                    .atMost(Duration.ofMinutes(1))
                    .until(
                        () -> user.get("/api/links/" + link.code()).json(),
                        now -> now.hasNonNull("check"));
            softly
                .assertThat(
                    failuresOf(stack, link) > 0
                        ? "failed"
                        : checked.at("/check/status").asText()
                            + " "
                            + checked.get("title").asText())
                .as(site.name())
                .isEqualTo(site.found());
          });
      softly.assertAll();
      assertThat(stack.log("expiry-job")).content().doesNotContain("ERROR");
    } finally {
      stack.down();
      for (ServerSocket server : servers) {
        server.close();
      }
    }
  }

  /** The API shows only the third failure in a row. */
  private static int failuresOf(Stack stack, Link link) {
    try (MongoClient mongo =
        MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      return mongo
          .getDatabase("tinyhop")
          .getCollection("links")
          .distinct("check.failures", Filters.eq("terms.url", link.url()), Integer.class)
          .iterator()
          .next();
    }
  }

  /** Each on a host of its own, since the checks of one host pause. */
  private String serve(Site site) throws IOException {
    String host = "127.0.9." + (servers.size() + 1);
    var server = new ServerSocket(0, 0, InetAddress.ofLiteral(host));
    servers.add(server);
    Thread.startVirtualThread(
        () -> {
          while (!server.isClosed()) {
            try (Socket caller = server.accept()) {
              String request =
                  new BufferedReader(new InputStreamReader(caller.getInputStream(), ISO_8859_1))
                      .lines()
                      .takeWhile(line -> !line.isEmpty())
                      .collect(Collectors.joining("\n"));
              caller.getOutputStream().write(site.answer().apply(request));
            } catch (IOException | UncheckedIOException _) {
              // The caller has read enough, or the test is over.
            }
          }
        });
    return "http://" + host + ":" + server.getLocalPort();
  }

  private static byte[] reply(String head) {
    return reply(head, "", "UTF-8");
  }

  private static byte[] reply(String head, String body, String charset) {
    var bytes = new ByteArrayOutputStream();
    bytes.writeBytes(("HTTP/1.1 " + head + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
    bytes.writeBytes(body.getBytes(Charset.forName(charset)));
    return bytes.toByteArray();
  }
}
