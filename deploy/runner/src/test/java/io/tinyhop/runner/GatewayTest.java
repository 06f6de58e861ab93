package io.tinyhop.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
            Map.of(
                "TINYHOP_AUTH_SERVERS",
                echo,
                "TINYHOP_LINK_SERVERS",
                echo,
                "TINYHOP_REDIRECT_SERVERS",
                echo,
                "TINYHOP_TRUSTED_PROXIES",
                "10.0.0.0/8, 127.0.0.0/8",
                "TINYHOP_GATEWAY_RESOLVER",
                Ports.HOST + ":" + Ports.free()));
    assertThat(
            send(request(proxied, "/abc").header("X-Forwarded-For", "192.0.2.1, 192.0.2.2")).body())
        .endsWith(" 192.0.2.2");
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
    int alone =
        startGateway(
            "alone",
            Map.of(
                "TINYHOP_AUTH_SERVERS",
                dead,
                "TINYHOP_LINK_SERVERS",
                dead,
                "TINYHOP_REDIRECT_SERVERS",
                dead));
    assertProblem(
        request(alone, "/api/signin").POST(HttpRequest.BodyPublishers.ofString("{}")),
        502,
        "unavailable");
    assertThat(send(request(alone, "/abc")).headers().firstValue("Retry-After")).contains("2");
  }

  private static void assertProblem(HttpRequest.Builder request, int status, String slug)
      throws Exception {
    HttpResponse<String> reply = send(request);
    assertThat(reply.statusCode()).isEqualTo(status);
    assertThat(reply.headers().firstValue("Content-Type")).contains("application/problem+json");
    assertThat(reply.body())
        .contains("\"type\":\"urn:tinyhop:problem:" + slug + "\"", "\"status\":" + status);
  }

  private static int startGateway(String name, Map<String, String> settings) {
    var home = new Home(folder.resolve(name));
    var gateway = new Gateway(StackTest.CHECKOUT, home, Ports.free(), settings);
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
                exchange.sendResponseHeaders(200, 0);
                exchange
                    .getResponseBody()
                    .write(
                        String.join(
                                " ",
                                name,
                                target,
                                headers.getFirst("Host"),
                                headers.getFirst("X-Real-IP"))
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
