package io.tinyhop.link.adapters.imports.pull;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.outbound.Outbound;
import io.tinyhop.service.problems.Problem;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A running shortener. */
public interface Peer {
  /** Throws a problem for a request that cannot be tried. */
  static Peer of(
      @Nullable String source, @Nullable String url, @Nullable String key, Outbound outbound) {
    String kind = requireNonNullElse(source, "").strip().toLowerCase(Locale.ROOT);
    if (!kind.matches("shlink|yourls|kutt")) {
      throw Problem.invalid("source", "must be shlink, yourls or kutt");
    }
    URI base = baseOf(requireNonNullElse(url, "").strip());
    String secret = requireNonNullElse(key, "").strip();
    if (!secret.matches("[!-~]{1,1000}")) {
      throw Problem.invalid("key", "must be the server's API key, or YOURLS's signature token");
    }
    return switch (kind) {
      case "shlink" ->
          new Shlink(new Server("Shlink", base, Map.of("X-Api-Key", secret), outbound));
      case "kutt" -> new Kutt(new Server("Kutt", base, Map.of("X-API-KEY", secret), outbound));
      default -> new Yourls(new Server("YOURLS", base, Map.of(), outbound), secret);
    };
  }

  /** People paste the address of the API or of the admin page too. */
  private static URI baseOf(String typed) {
    try {
      var base =
          new URI(
              (typed.contains("://") ? typed : "https://" + typed)
                  .replaceFirst("[?#].*", "")
                  .replaceFirst(
                      "(?<!/)/(rest(/.*)?|api(/.*)?|admin(/.*)?|yourls-api\\.php)?$", ""));
      if (typed.length() <= 2000
          && base.getHost() != null
          && base.getRawUserInfo() == null
          && base.getPort() <= 65_535
          && base.getScheme().matches("(?i)https?")) {
        return base;
      }
      throw new URISyntaxException("", "It is no web address");
    } catch (URISyntaxException e) {
      throw Problem.invalid("url", "must be the server's address, such as https://s.example.org");
    }
  }

  /** What the list of imports calls it. */
  String name();

  void fetchLinks(Download download, boolean needsOwners) throws IOException;

  /** Of the links that the download holds. */
  default void fetchVisits(Download download) throws IOException {}
}
