package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Client;
import io.tinyhop.client.Reply;
import io.tinyhop.stacks.Keycloak;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps each host's cookies, and follows a sign-on. Whatever a name, it connects to loopback. */
final class CookieBrowser {
  private static final Pattern FORM = Pattern.compile("<form[^>]* action=\"([^\"]+)\"");
  private final Map<String, Map<String, String>> cookies = new HashMap<>();
  private final Set<Integer> ports;
  private final String username;

  CookieBrowser(String username, Set<Integer> ports) {
    this.username = username;
    this.ports = ports;
  }

  /** Signs in at the provider if asked to, and stops before the first address that has the text. */
  URI goUntil(URI start, String text) {
    URI at = start;
    for (int step = 0; !at.getPath().contains(text) && !at.getPath().startsWith("/app/"); step++) {
      assertThat(step).isLessThan(10);
      Reply reply = send("GET", at, "");
      Matcher form = FORM.matcher(reply.body());
      if (form.find()) {
        reply =
            send(
                "POST",
                URI.create(form.group(1).replace("&amp;", "&")),
                "username=" + username + "&password=" + Keycloak.PASSWORD);
      }
      at = at.resolve(reply.expect(302, 303).header("Location"));
    }
    return at;
  }

  /** Returns the console's page at which the sign-on ends. */
  URI go(URI start) {
    return goUntil(start, "/app/");
  }

  Reply send(String method, URI address, String body) {
    assertThat(ports).contains(address.getPort());
    Map<String, String> jar = cookies.computeIfAbsent(address.getHost(), _ -> new HashMap<>());
    Reply reply =
        new Client(URI.create("http://127.0.0.1:" + address.getPort()))
            .withHeader("Host", address.getAuthority())
            .withHeader("Origin", "http://" + address.getAuthority())
            .withHeader("Cookie", String.join("; ", jar.values()))
            .withHeader(
                "Content-Type",
                body.startsWith("{") ? "application/json" : "application/x-www-form-urlencoded")
            .send(
                method,
                address.getRawPath()
                    + (address.getRawQuery() == null ? "" : "?" + address.getRawQuery()),
                BodyPublishers.ofString(body));
    for (String header : reply.headers().allValues("Set-Cookie")) {
      String pair = header.split(";", 2)[0];
      if (header.contains("Max-Age=0")) {
        jar.remove(pair.split("=", 2)[0]);
      } else {
        jar.put(pair.split("=", 2)[0], pair);
      }
    }
    return reply;
  }
}
