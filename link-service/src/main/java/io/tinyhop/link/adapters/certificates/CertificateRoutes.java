package io.tinyhop.link.adapters.certificates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.mongodb.MongoException;
import io.tinyhop.domains.certificates.Certificates;
import io.tinyhop.domains.certificates.Challenges;
import io.tinyhop.web.RouteOrder;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Two routes outside the API: the answer to a challenge, and the certificates for gateways. */
@Singleton
class CertificateRoutes {
  private final Certificates certificates;
  private final Challenges challenges;
  private final Optional<String> secret;

  CertificateRoutes(
      Certificates certificates,
      Challenges challenges,
      @ConfigProperty(name = "tinyhop.gateway-secret") Optional<String> secret) {
    this.certificates = certificates;
    this.challenges = challenges;
    this.secret = secret;
  }

  void register(@Observes Router router) {
    router
        .get("/.well-known/acme-challenge/:token")
        .order(RouteOrder.ANSWER)
        .blockingHandler(
            context ->
                reply(
                    context, () -> challenges.answerTo(requireNonNull(context.pathParam("token")))),
            false);
    // The gateway passes no visitor on to this path.
    router
        .get("/internal/certificates")
        .order(RouteOrder.ANSWER)
        .blockingHandler(
            context ->
                reply(context, () -> isGateway(context) ? Optional.of(bundle()) : Optional.empty()),
            false);
  }

  private boolean isGateway(RoutingContext context) {
    String given = context.request().getHeader("Authorization");
    return given != null
        && secret.isPresent()
        && MessageDigest.isEqual(given.getBytes(UTF_8), ("Bearer " + secret.get()).getBytes(UTF_8));
  }

  /** Each host on a line of its own, then its key and its chain, for gateway/fetch-certificates. */
  private String bundle() {
    var text = new StringBuilder();
    for (Certificates.Certificate record : certificates.listAll()) {
      Certificates.Issued issued = record.issued();
      if (issued != null) {
        text.append("host ")
            .append(record.host())
            .append('\n')
            .append(issued.key())
            .append(issued.chain());
      }
    }
    return text.toString();
  }

  private static void reply(RoutingContext context, Supplier<Optional<String>> read) {
    HttpServerResponse response =
        context
            .response()
            .putHeader("Content-Type", "text/plain")
            .putHeader("Cache-Control", "no-store");
    try {
      Optional<String> text = read.get();
      var _ = response.setStatusCode(text.isPresent() ? 200 : 404).end(text.orElse(""));
    } catch (MongoException _) {
      var _ = response.setStatusCode(503).end();
    }
  }
}
