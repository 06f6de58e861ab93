package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class VisitingTest extends Journey {
  @Test
  void aRedirectIsNeverCached() {
    Reply reply = inBrowser(anyone).visit(owner.create(newUrl()).code()).expect(302);
    assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
  }

  @Test
  void headAnswersAsGetDoesWithoutABody() throws IOException {
    Link link = owner.create(newUrl());
    // An HTTP client would hide a body or a repeated header.
    try (var socket = new Socket(stack.address().getHost(), stack.address().getPort())) {
      socket.setSoTimeout(10_000);
      String request =
          "HEAD /%s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n"
              .formatted(link.code(), stack.address().getAuthority());
      socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
      String reply = new String(socket.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);

      assertThat(reply)
          .startsWith("HTTP/1.1 302")
          .containsIgnoringCase("\r\nLocation: " + link.url() + "\r\n")
          .doesNotContainPattern("(?is)content-length.*content-length")
          .containsOnlyOnce("\r\n\r\n")
          .endsWith("\r\n\r\n");
    }
  }

  @Test
  void codesAreCaseSensitive() {
    String code = owner.create(newUrl()).code();
    String upper = code.toUpperCase(Locale.ROOT);
    String otherCase = code.equals(upper) ? code.toLowerCase(Locale.ROOT) : upper;
    assertProblem(anyone.visit(otherCase), 404, "not-found");
  }

  @Test
  void aPublicLinkIgnoresBadCredentials() {
    Link link = owner.create(newUrl());
    Client stale = anyone.withToken("no.longer.valid");

    assertThat(stale.visit(link.code()).location()).isEqualTo(link.url());
    assertThat(stale.get("/api/tinyurl/" + link.code()).text("/redirect")).isEqualTo(link.url());
  }

  Stream<Arguments> refusals() {
    String secret = owner.create(Map.of("url", newUrl(), "private", true)).code();
    String deleted = owner.create(newUrl()).code();
    owner.deleteLink(deleted);
    return Stream.of(
        Arguments.of(401, "unauthenticated", anyone, secret),
        Arguments.of(403, "forbidden", stranger, secret),
        Arguments.of(404, "not-found", anyone, "noSuchOne"),
        Arguments.of(410, "deleted", anyone, deleted));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("refusals")
  void browsersGetAPageAndOtherClientsAProblem(
      int status, String cause, Client visitor, String code) {
    Reply page = inBrowser(visitor).visit(code).expect(status);
    assertThat(page.header("Content-Type")).startsWith("text/html");
    assertThat(page.body())
        .contains("<title>", "<h1", status < 404 ? "Private link" : "Error " + status);
    assertThat(page.header("Cache-Control")).isEqualTo("no-store");

    Reply problem = visitor.withHeader("Accept", "*/*").visit(code);
    assertProblem(problem, status, cause);
    assertThat(problem.header("Cache-Control")).isEqualTo("no-store");
    assertThat(visitor.head("/" + code).status()).isEqualTo(status);
  }

  @ParameterizedTest
  @ValueSource(strings = {"favicon.ico", "a/b/c", "caf%C3%A9", "%FF", "%3Cb%3Ebold"})
  void aPathThatIsNoLinkIsNotFound(String path) {
    assertProblem(anyone.visit(path), 404, "not-found");
    assertThat(inBrowser(anyone).visit(path).expect(404).body()).doesNotContain("<b>bold");
  }
}
