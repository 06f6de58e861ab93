package io.tinyhop.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every address that is called is one of this test's own servers. */
class OutboundTest {

  private static final InetAddress ALLOWED = InetAddress.ofLiteral("127.0.0.9");
  private static final InetAddress FORBIDDEN = InetAddress.ofLiteral("127.0.0.10");

  private final AtomicInteger intrusions = new AtomicInteger();
  private final AtomicInteger lookUps = new AtomicInteger();
  private final Outbound outbound =
      new Outbound(
          new AddressPolicy(Optional.of(List.of("127.0.0.9/32"))),
          this::resolve,
          Duration.ofSeconds(2));
  private final List<String> cookies = new CopyOnWriteArrayList<>();
  private HttpServer allowed;
  private HttpServer forbidden;

  @BeforeEach
  void start() throws IOException {
    allowed = HttpServer.create(new InetSocketAddress(ALLOWED, 0), 0);
    allowed.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    allowed.createContext("/", this::answer);
    allowed.start();
    forbidden =
        HttpServer.create(new InetSocketAddress(FORBIDDEN, allowed.getAddress().getPort()), 0);
    forbidden.createContext("/", _ -> intrusions.incrementAndGet());
    forbidden.start();
  }

  @AfterEach
  void stop() {
    allowed.stop(0);
    forbidden.stop(0);
    assertThat(intrusions).hasValue(0);
  }

  @ParameterizedTest
  @CsvSource({
    "93.184.216.34, true",
    "172.32.0.1, true",
    "100.128.0.1, true",
    "2606:2800::1, true",
    "10.1.2.3, true",
    "10.2.0.1, false",
    "0.0.0.0, false",
    "127.0.0.1, false",
    "169.254.1.1, false",
    "172.31.255.255, false",
    "192.168.0.1, false",
    "100.64.0.1, false",
    "198.19.0.1, false",
    "224.0.0.1, false",
    "255.255.255.255, false",
    "::, false",
    "::1, false",
    "fe80::1, false",
    "fd00::1, false",
    "ff02::1, false",
    "::ffff:192.168.0.1, false",
    "::192.168.0.1, false",
    "64:ff9b::c0a8:1, false",
    "2002:c0a8:1::, false",
    "2001::1, false"
  })
  void anAddressIsJudgedWithoutBeingCalled(String address, boolean isAllowed) {
    assertThat(
            new AddressPolicy(Optional.of(List.of("10.1.0.0/16")))
                .allows(InetAddress.ofLiteral(address)))
        .isEqualTo(isAllowed);
  }

  @Test
  void neitherANameNorARedirectNorASecondAnswerLeadsInside() throws IOException {
    for (URI address :
        List.of(
            at("inside.test", "/"),
            at("127.0.0.10", "/"),
            at("outside.test", "/to?inside.test"),
            at("outside.test", "/to?127.0.0.10"))) {
      assertThatThrownBy(() -> outbound.get(address, 100))
          .isInstanceOf(Outbound.NotAllowedException.class);
    }
    assertThat(outbound.get(at("outside.test", "/to?other.test"), 100).status()).isEqualTo(204);
    assertThat(outbound.post(at("outside.test", "/to?other.test"), Map.of(), new byte[0]).status())
        .isEqualTo(302);
    assertThat(outbound.get(at("changing.test", "/"), 100).status()).isEqualTo(204);
    assertThat(lookUps).hasValue(1);
  }

  @Test
  @Timeout(60)
  void anEndlessReplyIsCutAndNotUnpackedAndATrickleIsGivenUp() throws IOException {
    // More than there are connections, so one that was not freed would show.
    for (int n = 0; n < 110; n++) {
      assertThat(outbound.get(at("outside.test", "/endless"), 1000).body())
          .hasBinaryContent(new byte[1000]);
      assertThat(outbound.get(at("outside.test", "/"), 1000).status()).isEqualTo(204);
    }
    assertThatThrownBy(() -> outbound.get(at("outside.test", "/trickle"), 1000))
        .hasMessageContaining("within 2 s");
    assertThatThrownBy(() -> outbound.get(at("outside.test", "/loop"), 1000))
        .hasMessageContaining("redirects");
  }

  @Test
  void aCookieLastsForOneFetchAndStaysOnItsHost() throws IOException {
    for (int fetch = 0; fetch < 2; fetch++) {
      assertThat(outbound.get(at("outside.test", "/cookie"), 100).status()).isEqualTo(204);
    }
    assertThat(cookies).containsExactly("null", "seen=1", "null", "null", "seen=1", "null");
  }

  private InetAddress[] resolve(String host) {
    boolean isInside =
        host.equals("inside.test")
            || host.equals("127.0.0.10")
            || (host.equals("changing.test") && lookUps.incrementAndGet() > 1);
    return new InetAddress[] {isInside ? FORBIDDEN : ALLOWED};
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String cookie = exchange.getRequestHeaders().getFirst("Cookie");
    cookies.add(String.valueOf(cookie));
    try (exchange) {
      if (path.equals("/cookie")) {
        exchange.getResponseHeaders().add("Set-Cookie", "seen=1");
        exchange
            .getResponseHeaders()
            .add("Location", cookie == null ? path : at("other.test", "/").toString());
        exchange.sendResponseHeaders(302, -1);
      } else if (path.equals("/to") || path.equals("/loop")) {
        exchange
            .getResponseHeaders()
            .add(
                "Location",
                path.equals("/loop")
                    ? path
                    : at(exchange.getRequestURI().getQuery(), "/").toString());
        exchange.sendResponseHeaders(302, -1);
      } else if (path.equals("/")) {
        exchange.sendResponseHeaders(204, -1);
      } else {
        exchange.getResponseHeaders().add("Content-Encoding", "gzip");
        exchange.sendResponseHeaders(200, 0);
        while (true) {
          exchange.getResponseBody().write(new byte[path.equals("/trickle") ? 1 : 4096]);
          exchange.getResponseBody().flush();
          LockSupport.parkNanos(path.equals("/trickle") ? 100_000_000 : 0);
        }
      }
    }
  }

  private URI at(String host, String path) {
    return URI.create("http://" + host + ":" + allowed.getAddress().getPort() + path);
  }
}
