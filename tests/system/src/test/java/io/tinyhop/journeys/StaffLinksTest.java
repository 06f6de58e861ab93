package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.servers.Launch;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Probe;
import io.tinyhop.servers.Server;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.Companions;
import io.tinyhop.stacks.Stacks;
import io.tinyhop.testing.Checkout;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A staff domain, on an installation with closed sign-up whose provider is npm's oidc-provider. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StaffLinksTest extends Journey {
  private static final Map<String, String> CLOSED = Map.of("TINYHOP_SIGNUP", "closed");

  private final String host = "go-" + UUID.randomUUID() + ".test";
  private final String bareName = host.replace(".test", "");
  private final Companions servers = new Companions("second-provider");
  private final int providerPort = Ports.free();
  private final Map<String, String> settings = new HashMap<>(CLOSED);

  @BeforeAll
  void closeSignUpAndKeepADomainForStaff() {
    assertProblem(
        admin().put("/api/admin/domains/" + host, Map.of("staffOnly", true)), 409, "conflict");
    String peers = Checkout.root() + "/gateway/console/peers";
    PeerApisTest.installPeers();
    servers
        .supervisor()
        .start(
            new Server() {
              @Override
              public String name() {
                return "oidc-provider";
              }

              @Override
              public List<Integer> ports() {
                return List.of(providerPort);
              }

              @Override
              public Launch prepare() {
                return new Launch(
                    List.of(
                        Toolchain.program("node").toString(),
                        peers + "/provider.js",
                        "" + providerPort,
                        stack.address() + "/api/oidc/callback"),
                    Map.of(),
                    List.of());
              }

              @Override
              public boolean isHealthy() {
                return Probe.accepts(providerPort);
              }
            });
    settings.putAll(
        Map.of(
            "TINYHOP_OIDC_ISSUER",
            "http://127.0.0.1:" + providerPort,
            "TINYHOP_OIDC_CLIENT_ID",
            "tinyhop",
            "TINYHOP_OIDC_CLIENT_SECRET",
            "only-for-this-test",
            "TINYHOP_OIDC_ADMIN_GROUP",
            "admins",
            "TINYHOP_OIDC_KEY_GRACE",
            "8s"));
    Stacks.restartWith(stack, "auth-service", settings);
    Stacks.restartWith(stack, "link-service", CLOSED);
    admin()
        .put(
            "/api/admin/domains/" + host,
            Map.of("staffOnly", true, "alsoKnownAs", List.of(bareName)))
        .expect(200);
  }

  @AfterAll
  void openTheStackAgain() {
    servers.close();
    Stacks.restartWith(stack, "auth-service", CLOSED);
    for (JsonNode staff : admin().get("/api/features").json().get("staffDomains")) {
      admin().put("/api/admin/domains/" + staff.asText(), Map.of("staffOnly", false)).expect(200);
    }
    stack.launch("link-service");
    stack.start("auth-service");
    stack.start("link-service");
  }

  private Link link(Client maker, String alias, Map<String, Object> more) {
    var fields = new HashMap<>(more);
    fields.putAll(Map.of("url", newUrl(), "alias", alias, "domain", host));
    return maker.create(fields);
  }

  private Client there(Client visitor) {
    return visitor.withHeader("Host", host);
  }

  private CookieBrowser browserOf(String name) {
    return new CookieBrowser(name, Set.of(stack.address().getPort(), providerPort));
  }

  private URI at(String path) {
    return URI.create(stack.address() + path);
  }

  @Test
  void aStrangerCannotTellWhichCodesExistAndStaffAreRedirected() {
    Link open = link(owner, "open", Map.of("redirectStatus", 301, "forwardPath", true));
    link(owner, "off", Map.of("disabled", true, "fallbackUrl", newUrl()));
    link(owner, "ours", Map.of("private", true));
    Client outsider = there(anyone).withToken("no-token");

    for (String request :
        List.of(
            "GET /%s",
            "HEAD /%s",
            "OPTIONS /%s",
            "POST /%s",
            "GET /%s+",
            "GET /%s/more",
            "GET /api/tinyurl/%s")) {
      Set<String> answers =
          Stream.of("open", "off", "ours", "unknown")
              .map(
                  code ->
                      outsider
                          .send(
                              request.split(" ", 2)[0],
                              request.split(" ", 2)[1].formatted(code),
                              BodyPublishers.noBody())
                          .expect(401, 403))
              .map(reply -> reply.status() + reply.body() + reply.headers().map().keySet())
              .collect(Collectors.toSet());
      assertThat(answers).as(request).hasSize(1);
    }
    Reply followed = there(stranger).visit("open").expect(301);
    assertThat(List.of(followed.header("Location"), followed.header("Cache-Control")))
        .containsExactly(open.url(), "no-store");
    there(stranger).visit("ours").expect(403);
    there(stranger).visit("unknown").expect(404);
    String token =
        owner
            .post("/api/shares", Map.of("code", "open", "domain", host))
            .expect(201)
            .text("/token");
    assertThat(anyone.get("/api/shared/" + token).expect(200).body()).doesNotContain(host);
  }

  @Test
  void theDirectoryListsWhatTheCallerMayFollow() {
    link(owner, "dir-rare", Map.of("note", "redundancies"));
    assertThat(stranger.get("/api/directory?q=redund&domain=" + host).json().get("items"))
        .isEmpty();
    link(stranger, "dir-busy", Map.of());
    link(owner, "dir-private", Map.of("private", true));
    link(owner, "dir-password", Map.of("password", "open sesame"));
    link(owner, "dir-limited", Map.of("maxClicks", 1));
    there(owner).visit("dir-busy").expect(302);
    String directory = "/api/directory?domain=" + host;

    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () ->
                stranger.get(directory + "&q=dir").expect(200).text("/items/0/clicks").equals("1"));

    assertThat(stranger.get(directory + "&q=dir").json().findValuesAsText("code"))
        .containsExactly("dir-busy", "dir-rare");
    assertThat(owner.get(directory + "&q=dir").json().findValuesAsText("code"))
        .contains("dir-private")
        .hasSize(3);
    assertThat(owner.get(directory + "&near=dir-rear").text("/items/0/owner"))
        .isEqualTo(owner.get("/api/me").text("/username"));
    anyone.get(directory).expect(401);
    owner.get("/api/directory").expect(404);
    assertThat(anyone.get("/api/directory/opensearch?domain=" + host).expect(200).body())
        .contains("/{searchTerms}");
  }

  @Test
  void aBareNameLeadsToItsDomain() {
    assertThat(
            anyone
                .withHeader("Host", bareName)
                .get("/hr/pay?a=%20b")
                .expect(307)
                .header("Location"))
        .isEqualTo("http://" + host + ":" + stack.address().getPort() + "/hr/pay?a=%20b");
    assertInvalid(
        admin().put("/api/admin/domains/other-" + host, Map.of("alsoKnownAs", List.of(bareName))),
        "alsoKnownAs");
    assertInvalid(
        admin()
            .put("/api/admin/domains/other-" + host, Map.of("alsoKnownAs", List.of("go.example"))),
        "alsoKnownAs");
  }

  @Test
  void theConsoleLeadsThroughIt() {
    ConsoleTest.runJourneys(stack, "staff", Map.of());
  }

  @Test
  void claimsComeFromUserinfoAndGroupsThatAreLeftOutChangeNothing() {
    String name = "crowded-" + UUID.randomUUID();
    for (int signIn = 0; signIn < 2; signIn++) {
      CookieBrowser browser = browserOf(name);
      assertThat(browser.go(at("/api/oidc/login"))).isEqualTo(at("/app/"));
      Reply me = browser.send("GET", at("/api/me"), "").expect(200);
      assertThat(List.of(me.text("/name"), me.text("/role"), me.text("/emailConfirmed")))
          .containsExactly("The " + name, "admin", "true");
    }
    admin().delete("/api/admin/users/" + name).expect(204);
  }

  @Test
  void theKeysOfSomeoneWhoStopsSigningInLapse() {
    String name = "leaver-" + UUID.randomUUID();
    CookieBrowser browser = browserOf(name);
    browser.go(at("/api/oidc/login"));
    Client script =
        anyone.withToken(
            browser
                .send("POST", at("/api/keys"), "{\"name\": \"Nightly\", \"scope\": \"write\"}")
                .expect(201)
                .text("/key"));
    script.post("/api/shares", Map.of("tag", "print")).expect(201);

    await()
        .atMost(Duration.ofSeconds(40))
        .until(
            () ->
                script.get("/api/links").status() == 401
                    && browser
                        .send("GET", at("/api/shares"), "")
                        .text("/items/0/paused")
                        .equals("true"));

    await()
        .atMost(Duration.ofSeconds(40))
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () -> {
              browser.go(at("/api/oidc/login"));
              return script.get("/api/links").status() == 200;
            });
    admin().delete("/api/admin/users/" + name).expect(204);
  }

  @Test
  @Order(Integer.MAX_VALUE - 1)
  void withPasswordsOffNoPageStandsBeforeTheProvider() {
    link(owner, "direct", Map.of());
    URI start =
        URI.create(
            "http://"
                + host
                + ":"
                + stack.address().getPort()
                + inBrowser(there(anyone)).visit("direct?a=1").location());
    assertThat(browserOf("nobody").go(start).getPath()).isEqualTo("/app/signin");
    settings.put("TINYHOP_PASSWORD_SIGNIN", "off");
    Stacks.restartWith(stack, "auth-service", settings);

    String name = "staff-" + UUID.randomUUID();
    CookieBrowser browser = browserOf(name);
    URI back = browser.goUntil(start, "/direct");

    assertThat(browser.send("GET", back, "").location())
        .startsWith("https://example.com/")
        .endsWith("?a=1");
    admin().delete("/api/admin/users/" + name).expect(204);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aStartWithOpenSignUpIsRefused() {
    assertThatThrownBy(() -> stack.start("auth-service")).hasMessageContaining("TINYHOP_SIGNUP");
  }
}
