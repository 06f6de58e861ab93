package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Methods other than GET on a short link, and visits from pages of other origins. */
class PassingOnTest extends Journey {

  private static final List<String> WRITES = List.of("POST", "PUT", "PATCH", "DELETE");
  private static final String ORIGINS = "Access-Control-Allow-Origin";

  @ParameterizedTest
  @ValueSource(ints = {307, 308})
  void aWriteOfAnySizeIsPassedOnAndCounted(int status) {
    Link link = link(status, Map.of());
    send(anyone, "OPTIONS", link, "").expect(204);

    for (String method : WRITES) {
      for (String body : List.of("", "user=ada&password=hers", "%".repeat(1 << 20))) {
        Reply reply = send(anyone, method, link, body).expect(status);
        assertThat(reply.header("Location")).isEqualTo(link.url());
        assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
      }
    }

    assertProblem(send(anyone, "PUT", link, "x".repeat((1 << 20) + 1)), 413, "too-large");
    assertThat(counted(owner, link, 12).allClicks()).isEqualTo(12);
  }

  @Test
  void aMethodThatALinkDoesNotTakeIsRefusedWithThoseThatItDoes() {
    Link locked = link(302, Map.of("password", "sesame"));

    for (Link link : List.of(link(301, Map.of()), link(302, Map.of()))) {
      for (String method : WRITES) {
        assertAllows(send(anyone, method, link, "a=1"), "GET, HEAD, OPTIONS");
      }
    }
    assertAllows(send(anyone, "PUT", locked, "password=sesame"), "GET, HEAD, OPTIONS, POST");
    Link passing = link(307, Map.of());
    assertAllows(
        send(anyone, "PROPFIND", passing, ""), "GET, HEAD, OPTIONS, POST, PUT, PATCH, DELETE");
    assertAllows(anyone.post("/api/tinyurl/" + passing.code(), Map.of()), "GET, HEAD, OPTIONS");
  }

  @Test
  void aWriteMeetsEveryProtection() {
    Link link = link(307, Map.of("private", true, "password", "sesame", "maxClicks", 2));
    Client knowing = owner.withHeader("Link-Password", "sesame").withUserAgent("SomeHook/1.0");

    assertProblem(send(anyone, "PUT", link, "{}"), 401, "unauthenticated");
    assertProblem(send(stranger, "PUT", link, "{}"), 403, "forbidden");
    assertProblem(send(owner, "PUT", link, "{}"), 401, "password-required");
    assertProblem(
        send(owner.withHeader("Link-Password", "no"), "POST", link, "{}"), 403, "wrong-password");
    send(knowing, "POST", link, "%".repeat(20_000)).expect(307);
    send(knowing, "POST", link, "password=sesame").expect(303);
    assertProblem(send(knowing, "DELETE", link, ""), 410, "used-up");
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 307})
  void aPasswordPageThatOutlivesThePasswordStillGetsA303(int status) {
    Link link = link(status, Map.of("password", "sesame"));
    String page = inBrowser(anyone).visit(link.code()).expect(401).body();
    String form =
        Pattern.compile("<input [^>]*name=\"([^\"]+)\"")
            .matcher(page)
            .results()
            .map(input -> input.group(1) + (input.group(1).equals("password") ? "=sesame" : "="))
            .collect(Collectors.joining("&"));
    send(anyone, "POST", link, form).expect(303);

    owner
        .patch("/api/links/" + link.code(), Collections.singletonMap("password", null))
        .expect(200);
    for (URI replica : replicas()) {
      await().until(() -> anyone.at(replica).visit(link.code()).status() == status);
    }

    Reply late = send(anyone, "POST", link, form).expect(303);
    assertThat(late.header("Location")).isEqualTo(link.url());
    assertThat(late.header("Cache-Control")).isEqualTo("no-store");
    assertThat(send(anyone, "POST", link, "password=sesame").status())
        .isEqualTo(status < 307 ? 405 : 400);
  }

  @Test
  void aPageOfAnotherOriginMayFetchAPublicLinkAndSeeWhyItFailed() {
    Link link = link(302, Map.of());

    Reply preflight = send(fromAnotherOrigin(anyone), "OPTIONS", link, "").expect(204);
    assertThat(preflight.header("Access-Control-Allow-Methods")).contains("GET", "PUT");
    assertThat(preflight.header("Access-Control-Allow-Headers")).isEqualTo("Authorization, *");
    for (Reply reply :
        List.of(
            preflight,
            anyone.visit(link.code()).expect(302),
            anyone.get("/api/tinyurl/" + link.code()).expect(200),
            send(anyone, "PUT", link, "").expect(405),
            anyone.visit("noSuchOne").expect(404))) {
      assertThat(reply.headers().allValues(ORIGINS)).containsExactly("*");
    }
  }

  @Test
  void aProtectedLinkIsClosedToOtherOrigins() {
    Client page = fromAnotherOrigin(owner).withUserAgent(CHROME);

    for (Map<String, ?> protection :
        List.of(Map.of("private", true), Map.of("password", "sesame"), Map.of("maxClicks", 1))) {
      Link link = link(307, protection);
      for (Reply reply :
          List.of(
              send(page, "OPTIONS", link, "").expect(204),
              page.withHeader("Link-Password", "sesame").visit(link.code()).expect(307),
              fromAnotherOrigin(anyone).visit(link.code()).expect(401, 410))) {
        assertThat(reply.headers().map().keySet())
            .noneMatch(name -> name.matches("(?i)access-control.*"));
      }
    }
  }

  @Test
  void aPrivateLinksFallbackIsClosedToOtherOrigins() {
    Link link =
        owner.create(
            Map.of("url", newUrl(), "private", true, "disabled", true, "fallbackUrl", newUrl()));
    assertThat(owner.visit(link.code()).expect(302).headers().map())
        .doesNotContainKey("Access-Control-Allow-Origin");
  }

  private Link link(int status, Map<String, ?> more) {
    Map<String, Object> fields = new HashMap<>(more);
    fields.put("url", newUrl());
    fields.put("redirectStatus", status);
    return owner.create(fields);
  }

  private static Client fromAnotherOrigin(Client caller) {
    return caller
        .withHeader("Origin", "https://page.example")
        .withHeader("Access-Control-Request-Method", "GET");
  }

  private static Reply send(Client caller, String method, Link link, String body) {
    return caller.send(method, "/" + link.code(), BodyPublishers.ofString(body));
  }

  private static void assertAllows(Reply reply, String methods) {
    assertProblem(reply, 405, "method-not-allowed");
    assertThat(reply.header("Allow")).isEqualTo(methods);
  }
}
