package io.tinyhop.heavy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.client.Json;
import io.tinyhop.client.Parallel;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscribers;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A request that is sent many times at once.
 *
 * @param target the path and query of each copy
 * @param refusal the status that the route must give, or 0 where some copy must succeed
 */
record Call(
    String method,
    IntFunction<String> target,
    String credential,
    String type,
    String body,
    int copies,
    int refusal) {
  /** For a route that does little. */
  static final int MANY = 20;

  /** For a route that reads all the links: as many as an account is let run together. */
  static final int SEVERAL = 3;

  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** The status is 0 for a reply that broke off. Only a refusal keeps its text. */
  record Outcome(int status, String text) {}

  Call(String method, String target, String credential) {
    this(method, _ -> target, credential, "application/json", "", MANY, 0);
  }

  Call at(IntFunction<String> targets) {
    return new Call(method, targets, credential, type, body, copies, refusal);
  }

  Call by(String other) {
    return new Call(method, target, other, type, body, copies, refusal);
  }

  Call with(Object json) {
    return with("application/json", Json.write(json));
  }

  Call with(String otherType, String text) {
    return new Call(method, target, credential, otherType, text, copies, refusal);
  }

  Call times(int count) {
    return new Call(method, target, credential, type, body, count, refusal);
  }

  Call refusedWith(int status) {
    return new Call(method, target, credential, type, body, copies, status);
  }

  List<Outcome> sendTo(URI address) {
    byte[] bytes = body.getBytes(UTF_8);
    return Parallel.map(
        copies,
        copies,
        n -> {
          var request =
              HttpRequest.newBuilder(URI.create(address + target.apply(n)))
                  .method(
                      method,
                      bytes.length == 0
                          ? BodyPublishers.noBody()
                          : BodyPublishers.ofByteArray(bytes))
                  .header("Content-Type", type)
                  .timeout(Duration.ofMinutes(2));
          if (!credential.isEmpty()) {
            request.header("Authorization", "Bearer " + credential).header("X-Api-Key", credential);
          }
          try {
            HttpResponse<String> reply =
                HTTP.send(
                    request.build(),
                    head ->
                        head.statusCode() < 400
                            ? BodySubscribers.replacing("")
                            : BodySubscribers.ofString(UTF_8));
            return new Outcome(reply.statusCode(), reply.body());
          } catch (IOException | InterruptedException e) {
            return new Outcome(0, e.toString());
          }
        });
  }

  @Override
  public String toString() {
    String first = target.apply(0).replaceAll("signature=[^&]*", "signature=KEY");
    return copies + " × " + method + " " + first.substring(0, Math.min(100, first.length()));
  }
}
