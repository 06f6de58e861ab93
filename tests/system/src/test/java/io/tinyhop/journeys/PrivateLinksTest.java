package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.stacks.CacheServer;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PrivateLinksTest extends Journey {
  private final String secret = UUID.randomUUID().toString();

  Stream<Arguments> outsiders() {
    Client badToken = anyone.withToken("nonsense");
    return Stream.of(
        Arguments.of("no token", anyone, "GET", "/", 401),
        Arguments.of("no token", anyone, "HEAD", "/", 401),
        Arguments.of("no token, in a browser", inBrowser(anyone), "GET", "/", 401),
        Arguments.of("a bad token", badToken, "GET", "/", 401),
        Arguments.of("another user", stranger, "GET", "/", 403),
        Arguments.of("another user", stranger, "HEAD", "/", 403),
        Arguments.of("another user, in a browser", inBrowser(stranger), "GET", "/", 403),
        Arguments.of("no token", anyone, "GET", "/api/tinyurl/", 403),
        Arguments.of("a bad token", badToken, "GET", "/api/tinyurl/", 403),
        Arguments.of("another user", stranger, "GET", "/api/tinyurl/", 403));
  }

  @ParameterizedTest(name = "{0}: {2} {3}")
  @MethodSource("outsiders")
  void noCacheLevelTellsAnOutsiderTheDestination(
      String who, Client outsider, String method, String route, int status) {
    Link link = newPrivateLink();
    String path = route + link.code();
    URI first = replicas().getFirst();
    URI second = replicas().getLast();

    redis("FLUSHALL");
    assertRefused(who + ", from MongoDB", outsider.at(first), method, path, status);

    await().until(() -> !redis("KEYS", "*" + link.code() + "*").isBlank());
    assertRefused(who + ", from Redis", outsider.at(second), method, path, status);

    for (URI address : List.of(first, second, stack.address())) {
      assertThat(owner.at(address).visit(link.code()).location()).isEqualTo(link.url());
      assertRefused(who + ", from memory", outsider.at(address), method, path, status);
    }
  }

  @Test
  void theOwnerIsRedirectedFromEveryCacheLevel() {
    Link link = newPrivateLink();
    redis("FLUSHALL");
    for (URI replica : replicas()) {
      assertThat(owner.at(replica).visit(link.code()).location()).isEqualTo(link.url());
      assertThat(owner.at(replica).get("/api/tinyurl/" + link.code()).text("/redirect"))
          .isEqualTo(link.url());
    }
  }

  @Test
  void theManagementRoutesKeepItFromOthers() {
    String code = newPrivateLink().code();
    assertRefused("one link", stranger, "GET", "/api/links/" + code, 404);
    assertThat(stranger.get("/api/links").expect(200).body()).doesNotContain(secret);
    assertThat(stranger.get("/api/tinyurl/userlinks").expect(200).body()).doesNotContain(secret);
  }

  @Test
  void aPublicLinkToTheSameUrlDoesNotOpenThePrivateOne() {
    Link hidden = newPrivateLink();
    Link open = owner.create(hidden.url());

    assertThat(anyone.visit(open.code()).location()).isEqualTo(hidden.url());
    assertRefused("beside a public link", anyone, "GET", "/" + hidden.code(), 401);
  }

  private Link newPrivateLink() {
    return owner.create(Map.of("url", newUrl() + "/" + secret, "private", true));
  }

  private void assertRefused(String when, Client caller, String method, String path, int status) {
    Reply reply = caller.send(method, path, BodyPublishers.noBody());
    assertThat(reply.status()).as(when).isEqualTo(status);
    assertThat(reply.toString()).as(when).doesNotContain(secret);
  }

  private String redis(String... command) {
    return CacheServer.masters(stack).stream()
        .map(master -> master.run(command))
        .collect(Collectors.joining());
  }
}
