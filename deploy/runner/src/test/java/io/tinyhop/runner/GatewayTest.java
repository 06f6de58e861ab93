package io.tinyhop.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Supervisor;
import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real Nginx, in front of small servers that tell what reached them. */
class GatewayTest {
  private static final String LONGEST_LOCATION = "https://example.com/" + "x".repeat(56 * 1024);
  private static final List<HttpServer> upstreams = new ArrayList<>();
  private static final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @TempDir static Path folder;
  @TempDir static Path keys;
  private static int port;

  @BeforeAll
  static void start() throws IOException {
    String deadReplica = Ports.HOST + ":" + Ports.free();
    port =
        startGateway(
            "direct",
            Map.of(
                "TINYHOP_AUTH_SERVERS",
                upstream("auth"),
                "TINYHOP_LINK_SERVERS",
                upstream("link"),
                "TINYHOP_REDIRECT_SERVERS",
                deadReplica + " " + upstream("redirect")));
  }

  @AfterAll
  static void stop() throws IOException {
    try (Stream<Path> homes = Files.list(folder)) {
      homes.forEach(home -> new Supervisor(new Home(home)).stop(List.of("gateway")));
    }
    upstreams.forEach(server -> server.stop(0));
  }

  @ParameterizedTest
  @CsvSource({
    "/api/signup, auth",
    "/api/signin, auth",
    "/api/links, link",
    "/api/health, link",
    "/api/tinyurl, link",
    "/api/tinyurl/create, link",
    "/api/tinyurl/userlinks, link",
    "/api/tinyurl/created, redirect",
    "/abc?x=%2F, redirect",
    "/q, redirect",
    "/api, redirect",
    "/, redirect"
  })
  void eachPathReachesALiveReplicaOfItsService(String path, String service) throws Exception {
    assertThat(send(request(port, path)).body()).startsWith(service + " " + path + " ");
  }

  @Test
  void servicesSeeTheClientsHostAndItsTrueAddress() throws Exception {
    var claiming =
        request(port, "/abc")
            .header("X-Real-IP", "192.0.2.1")
            .header("X-Forwarded-For", "192.0.2.1");
    assertThat(send(claiming).body()).isEqualTo("redirect /abc 127.0.0.1:" + port + " 127.0.0.1");
  }

  @Test
  void aTrustedProxyNamesTheVisitor() throws Exception {
    String echo = upstream("any");
    int proxied =
        startGateway(
            "proxied",
            echo,
            Map.of(
                "TINYHOP_TRUSTED_PROXIES",
                "10.0.0.0/8, 127.0.0.0/8",
                "TINYHOP_GATEWAY_RESOLVER",
                Ports.HOST + ":" + Ports.free()));
    assertThat(
            send(request(proxied, "/abc").header("X-Forwarded-For", "192.0.2.1, 192.0.2.2")).body())
        .endsWith(" 192.0.2.2");
  }

  @Test
  void onlyATrustedProxyNamesTheCountry() throws Exception {
    var expected = Map.of("127.0.0.1", " 127.0.0.1FR", "10.1.2.3", " 127.0.0.1");
    for (var trusted : expected.entrySet()) {
      int gateway =
          startGateway(
              "country-" + trusted.getKey(),
              upstream("any"),
              Map.of(
                  "TINYHOP_TRUSTED_PROXIES",
                  trusted.getKey(),
                  "TINYHOP_COUNTRY_HEADER",
                  "CF-IPCountry"));
      var visit =
          request(gateway, "/abc").header("CF-IPCountry", "FR").header("X-Visitor-Country", "DE");
      assertThat(send(visit).body()).endsWith(trusted.getValue());
    }
  }

  @Test
  void theVisitorIsFoundBehindTwoTrustedProxiesAndOnlyThere() throws Exception {
    String echo = upstream("any");
    int trusting =
        startGateway("two-proxies", echo, Map.of("TINYHOP_TRUSTED_PROXIES", "127.0.0.1 10.1.2.3"));
    int wary = startGateway("other-proxy", echo, Map.of("TINYHOP_TRUSTED_PROXIES", "10.1.2.3"));
    String chain = "203.0.113.9, 10.1.2.3";

    assertThat(send(request(trusting, "/abc").header("X-Forwarded-For", chain)).body())
        .endsWith(" 203.0.113.9");
    assertThat(send(request(wary, "/abc").header("X-Forwarded-For", chain)).body())
        .endsWith(" 127.0.0.1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/api/links",
        "/api/signup",
        "/api/signin",
        "/api/tinyurl",
        "/api/tinyurl/create",
        "/api/tinyurl/userlinks"
      })
  void aServiceAndItsClientGetTheSameRequestId(String path) throws Exception {
    var headers = send(request(port, path).header("X-Request-Id", "chosen")).headers();

    assertThat(headers.allValues("X-Request-Id"))
        .singleElement()
        .asString()
        .matches("[0-9a-f]{32}");
    assertThat(headers.allValues("Seen-Request-Id")).isEqualTo(headers.allValues("X-Request-Id"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/abc", "/api/tinyurl/abc"})
  void aRedirectCarriesNoRequestId(String path) throws Exception {
    assertThat(send(request(port, path).header("X-Request-Id", "chosen")).headers().map())
        .doesNotContainKeys("X-Request-Id", "Seen-Request-Id");
  }

  @Test
  void theAccessLogIsJsonWithTheIdAndOnlyTheVisitorsNetwork() throws Exception {
    int logging =
        startGateway(
            "logging",
            upstream("any"),
            Map.of("TINYHOP_ACCESS_LOG", "on", "TINYHOP_TRUSTED_PROXIES", "127.0.0.1"));
    var networks =
        Map.of(
            "203.0.113.9", "203.0.113.0/24",
            "2001:db8:1:2:3:4:5:6", "2001:db8:1::/48",
            "2001:db8:1::6", "2001:db8:1::/48",
            "2001:db8::6", "2001:db8::/48");
    var expected = new HashMap<String, String>();
    for (var visitor : networks.entrySet()) {
      var reply =
          send(
              request(logging, "/api/links?private-query")
                  .header("X-Forwarded-For", visitor.getKey()));
      expected.put(reply.headers().firstValue("X-Request-Id").orElseThrow(), visitor.getValue());
    }
    Path log = new Home(folder.resolve("logging")).log("gateway");

    await().untilAsserted(() -> assertThat(log).content().contains(expected.keySet()));
    assertThat(log).content().doesNotContain(networks.keySet()).doesNotContain("private-query");
    assertThat(
            Files.readAllLines(log).stream()
                .filter(line -> line.startsWith("{"))
                .map(Document::parse))
        .extracting(line -> Map.entry(line.getString("requestId"), line.getString("network")))
        .containsAll(expected.entrySet());
  }

  @Test
  void theErrorLogSaysWhatFailedAndNothingOfTheVisitor() throws Exception {
    String dead = Ports.HOST + ":" + Ports.free();
    int failing =
        startGateway(
            "failing",
            Map.of(
                "TINYHOP_AUTH_SERVERS",
                dead,
                "TINYHOP_LINK_SERVERS",
                dead,
                "TINYHOP_REDIRECT_SERVERS",
                "unix:gone.sock",
                "TINYHOP_TRUSTED_PROXIES",
                "127.0.0.1"));
    for (String path :
        List.of(
            "/hush",
            "/api/links?hush",
            "/api/invitations/hush",
            "/api/links/hush" + "x".repeat(4000))) {
      assertProblem(
          request(failing, path)
              .header("X-Forwarded-For", "203.0.113.9")
              .header("Referer", "https://hush.example/"),
          502,
          "unavailable");
    }
    Path log = new Home(folder.resolve("failing")).log("gateway");
    await()
        .until(
            () ->
                Files.readAllLines(log).stream()
                        .filter(line -> line.contains("Connection refused"))
                        .count()
                    == 3);
    assertThat(log)
        .content()
        .doesNotContain("203.0.113.9", "hush")
        .contains("upstream: " + dead + "\n", "upstream: unix:gone.sock\n");
  }

  @Test
  void aRequestThatNoReplicaHasRoomForIsRefusedAtOnce() throws Exception {
    var held = new ArrayList<Socket>();
    try (var silent = new ServerSocket()) {
      silent.bind(Ports.address(0));
      silent.setSoTimeout(10_000);
      int full =
          startGateway(
              "full",
              Ports.HOST + ":" + silent.getLocalPort(),
              Map.of("TINYHOP_GATEWAY_WORKERS", "1"));
      for (int i = 0; i < 1024; i++) {
        var visitor = new Socket(silent.getInetAddress(), full);
        held.add(visitor);
        visitor.getOutputStream().write("GET /abc HTTP/1.0\r\n\r\n".getBytes(UTF_8));
        held.add(silent.accept());
      }

      assertProblem(request(full, "/abc"), 503, "unavailable");
      assertThat(send(request(full, "/abc")).headers().firstValue("Retry-After")).contains("2");
    } finally {
      for (Socket socket : held) {
        socket.close();
      }
    }
  }

  @Test
  void withACertificateServicesAreReachedOnlyOverTls() throws Exception {
    int tlsPort = Ports.free();
    var settings = new HashMap<>(certificate());
    settings.put("TINYHOP_TLS_PORT", Integer.toString(tlsPort));
    int plain = startGateway("tls", upstream("any"), settings);

    var moved = send(request(plain, "/abc?x=%2F"));
    String secure = "https://127.0.0.1:" + tlsPort + "/abc?x=%2F";
    assertThat(moved.statusCode()).isEqualTo(308);
    assertThat(moved.headers().firstValue("Location")).contains(secure);
    try (var trusting = HttpClient.newBuilder().sslContext(trustingTheCertificate()).build()) {
      var reply =
          trusting.send(
              HttpRequest.newBuilder(URI.create(secure)).build(),
              HttpResponse.BodyHandlers.ofString());
      assertThat(reply.body()).isEqualTo("any /abc?x=%2F 127.0.0.1:" + tlsPort + " 127.0.0.1");
    }
    assertProblem(request(tlsPort, "/abc"), 400, "bad-request");
  }

  @Test
  void theUsualHttpsPortIsLeftOutOfTheRedirect() throws Exception {
    var settings = new HashMap<>(certificate());
    settings.put("TINYHOP_TLS_PORT", "443");
    settings.put("TINYHOP_GATEWAY_TLS_LISTEN", Ports.HOST + ":" + Ports.free());
    int plain = startGateway("published", upstream("any"), settings);

    assertThat(send(request(plain, "/abc")).headers().firstValue("Location"))
        .contains("https://127.0.0.1/abc");
  }

  @Test
  void aCertificateWithoutItsKeyIsRefusedRatherThanServedInTheClear() throws Exception {
    var settings = new HashMap<>(certificate());
    settings.remove("TINYHOP_TLS_KEY_FILE");

    assertThatThrownBy(() -> startGateway("keyless", upstream("any"), settings))
        .hasMessageContaining("TINYHOP_TLS_KEY_FILE must both be");
  }

  @Test
  void theLongestLocationPasses() throws Exception {
    assertThat(send(request(port, "/longest")).headers().firstValue("Location"))
        .contains(LONGEST_LOCATION);
  }

  @Test
  void theLargestBodyPassesWithNoTemporaryFile() throws Exception {
    var largest = HttpRequest.BodyPublishers.ofByteArray(new byte[1 << 20]);
    assertThat(send(request(port, "/api/links").POST(largest)).statusCode()).isEqualTo(200);
    assertThat(
            send(request(port, "/api/links")
                    .POST(HttpRequest.BodyPublishers.fromPublisher(largest)))
                .statusCode())
        .isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/q/metrics", "/q/health/ready", "//q/metrics", "/%71/metrics", "/q/problem/502"})
  void managementPathsAreHidden(String path) throws Exception {
    assertProblem(request(port, path), 404, "not-found");
  }

  @Test
  void refusalsAreProblems() throws Exception {
    assertProblem(request(port, "/%00"), 400, "bad-request");
    assertProblem(
        request(port, "/abc").method("TRACE", HttpRequest.BodyPublishers.noBody()),
        405,
        "method-not-allowed");
    assertProblem(
        request(port, "/api/links")
            .POST(HttpRequest.BodyPublishers.ofByteArray(new byte[(1 << 20) + 1])),
        413,
        "too-large");
    assertProblem(request(port, "/" + "x".repeat(9_000)), 414, "too-large");
    assertProblem(request(port, "/abc").header("Cookie", "x".repeat(9_000)), 431, "too-large");
  }

  @Test
  void anOutageIsAProblemThatSaysWhenToRetry() throws Exception {
    String dead = Ports.HOST + ":" + Ports.free();
    int alone = startGateway("alone", dead, Map.of());
    assertProblem(
        request(alone, "/api/signin").POST(HttpRequest.BodyPublishers.ofString("{}")),
        502,
        "unavailable");
    for (String upload : List.of("/api/imports", "/api/links/bulk")) {
      assertProblem(
          request(alone, upload).POST(HttpRequest.BodyPublishers.ofByteArray(new byte[2 << 20])),
          502,
          "unavailable");
    }
    assertThat(send(request(alone, "/abc")).headers().firstValue("Retry-After")).contains("2");
    HttpResponse<String> page = send(request(alone, "/abc").header("Accept", "text/html,*/*"));
    assertThat(page.statusCode()).isEqualTo(503);
    assertThat(page.headers().firstValue("Content-Type")).contains("text/html; charset=utf-8");
    assertThat(page.body())
        .contains("Try again shortly", "Réessayez")
        .doesNotContainIgnoringCase("tinyhop");
    assertThat(send(request(alone, "/api/links").header("Accept", "text/html")).body())
        .startsWith("{");
  }

  private static void assertProblem(HttpRequest.Builder request, int status, String slug)
      throws Exception {
    HttpResponse<String> reply = send(request);
    assertThat(reply.statusCode()).isEqualTo(status);
    assertThat(reply.headers().firstValue("Content-Type")).contains("application/problem+json");
    assertThat(reply.body())
        .contains("\"type\":\"urn:tinyhop:problem:" + slug + "\"", "\"status\":" + status);
  }

  private static Map<String, String> certificate() throws Exception {
    String certificate = keys.resolve("certificate.pem").toString();
    String key = keys.resolve("key.pem").toString();
    var command = new ArrayList<>(List.of(Toolchain.program("openssl").toString()));
    command.addAll(
        List.of("req", "-x509", "-newkey", "rsa:2048", "-noenc", "-subj", "/CN=tinyhop"));
    command.addAll(
        List.of("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    return Map.of("TINYHOP_TLS_CERTIFICATE_FILE", certificate, "TINYHOP_TLS_KEY_FILE", key);
  }

  private static SSLContext trustingTheCertificate() throws Exception {
    var trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    try (var pem = Files.newInputStream(keys.resolve("certificate.pem"))) {
      trusted.setCertificateEntry(
          "gateway", CertificateFactory.getInstance("X.509").generateCertificate(pem));
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(trusted);
    var context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private static int startGateway(String name, String everyService, Map<String, String> settings) {
    var all = new HashMap<>(settings);
    for (String service : List.of("AUTH", "LINK", "REDIRECT")) {
      all.put("TINYHOP_" + service + "_SERVERS", everyService);
    }
    return startGateway(name, all);
  }

  private static int startGateway(String name, Map<String, String> settings) {
    var home = new Home(folder.resolve(name));
    var gateway = new Gateway(StackTest.CHECKOUT, home, Ports.free(), settings, List.of(), "");
    new Supervisor(home).start(gateway);
    return gateway.port();
  }

  private static String upstream(String name) throws IOException {
    HttpServer server =
        HttpServer.create(
            Ports.address(0),
            0,
            "/",
            exchange -> {
              try (exchange) {
                exchange.getRequestBody().readAllBytes();
                var headers = exchange.getRequestHeaders();
                String target = exchange.getRequestURI().toString();
                if (target.equals("/longest")) {
                  exchange.getResponseHeaders().set("Location", LONGEST_LOCATION);
                }
                for (String id : headers.getOrDefault("X-Request-Id", List.of())) {
                  exchange.getResponseHeaders().add("Seen-Request-Id", id);
                }
                exchange.sendResponseHeaders(200, 0);
                exchange
                    .getResponseBody()
                    .write(
                        String.join(
                                " ",
                                name,
                                target,
                                headers.getFirst("Host"),
                                headers.getFirst("X-Real-IP")
                                    + String.join(
                                        "", headers.getOrDefault("X-Visitor-Country", List.of())))
                            .getBytes(UTF_8));
              }
            });
    server.start();
    upstreams.add(server);
    return Ports.HOST + ":" + server.getAddress().getPort();
  }

  private static HttpRequest.Builder request(int port, String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
