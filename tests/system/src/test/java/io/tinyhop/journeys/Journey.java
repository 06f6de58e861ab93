package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.restassured.RestAssured;
import io.restassured.http.ContentType;
import io.restassured.specification.RequestSpecification;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.SharedStack;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** What every journey starts from: the running stack, and two accounts of the class's own. */
@ExtendWith(SharedStack.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Journey {
  static final String CHROME =
      "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko)"
          + " Chrome/140.0.0.0 Safari/537.36";

  Stack stack;
  Client anyone;
  Client owner;
  Client stranger;
  private Client admin;

  @BeforeAll
  final void signIn(Stack running) {
    stack = running;
    anyone = new Client(stack.address());
    owner = anyone.newAccount().client();
    stranger = anyone.newAccount().client();
  }

  /** The first admin. A session is kept while it lasts, since each sign-in costs a hash. */
  Client admin() {
    if (admin == null || admin.get("/api/me").status() != 200) {
      admin =
          anyone.withToken(
              anyone
                  .signIn(SharedStack.ADMIN_USERNAME, SharedStack.ADMIN_PASSWORD)
                  .expect(200)
                  .text("/token"));
    }
    return admin;
  }

  /** A request to the gateway, for tests that are about the shape of a reply. */
  RequestSpecification request() {
    return RestAssured.given()
        .baseUri(stack.address().toString())
        .redirects()
        .follow(false)
        .contentType(ContentType.JSON);
  }

  /** The own address of each redirect-service, behind the gateway. */
  List<URI> replicas() {
    return Stream.of("redirect-service", "redirect-service-2")
        .map(name -> URI.create("http://127.0.0.1:" + stack.port(name)))
        .toList();
  }

  /** The link once it has {@code total} clicks of either kind, however busy the stack has been. */
  static Link counted(Client owner, Link link, long total) {
    return await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> owner.link(link.code()), now -> now.allClicks() >= total);
  }

  /** Waits for a change to reach every instance. */
  static ConditionFactory onceItHasSpread() {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(10));
  }

  static Client inBrowser(Client caller) {
    return caller
        .withUserAgent(CHROME)
        .withHeader("Accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8");
  }

  static String newUrl() {
    return "https://example.com/" + UUID.randomUUID();
  }

  static void assertProblem(Reply reply, int status, String cause) {
    assertThat(reply.status()).as("%s", reply).isEqualTo(status);
    assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
    assertThat(reply.text("/type")).isEqualTo("urn:tinyhop:problem:" + cause);
    assertThat(reply.json().required("status").intValue()).isEqualTo(status);
    assertThat(reply.text("/title")).isNotBlank();
    assertThat(reply.text("/detail")).isNotBlank();
  }

  /** Asserts that the reply refuses this one field, and returns the reason that it gives. */
  static String assertInvalid(Reply reply, String field) {
    assertProblem(reply, 422, "invalid-input");
    assertThat(reply.json().required("errors").findValuesAsText("field")).containsOnly(field);
    String message = reply.text("/errors/0/message");
    assertThat(message).isNotBlank();
    return message;
  }
}
