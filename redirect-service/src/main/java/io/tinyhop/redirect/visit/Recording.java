package io.tinyhop.redirect.visit;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.Startup;
import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.domains.Tracking;
import io.tinyhop.visitors.Network;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Decides how much of a visit is kept, before any of it is written. */
@Startup
@Singleton
class Recording {
  /** What is kept. */
  enum Extent {
    NOTHING,
    TOTALS,
    DETAILS
  }

  private final List<Network> uncounted;

  Recording(@ConfigProperty(name = "tinyhop.uncounted-networks") Optional<String> networks) {
    uncounted =
        Stream.of(networks.orElse("").split("[,;\\s]+", -1))
            .filter(text -> !text.isEmpty())
            .map(
                text ->
                    Network.parse(text)
                        .orElseThrow(
                            () ->
                                new IllegalArgumentException(
                                    "TINYHOP_UNCOUNTED_NETWORKS has "
                                        + text
                                        + ", which is no network such as 192.0.2.0/24")))
            .toList();
  }

  Extent of(HttpServerRequest request, Domain domain) {
    if (request.method().equals(HttpMethod.HEAD) || isFromAnUncountedNetwork(request)) {
      return Extent.NOTHING;
    }
    boolean isUntracked =
        switch (requireNonNullElse(domain.tracking(), Tracking.FULL)) {
          case FULL -> false;
          case UNLESS_DECLINED ->
              "1".equals(request.getHeader("Sec-GPC")) || "1".equals(request.getHeader("DNT"));
          case TOTALS -> true;
        };
    return isUntracked ? Extent.TOTALS : Extent.DETAILS;
  }

  private boolean isFromAnUncountedNetwork(HttpServerRequest request) {
    if (uncounted.isEmpty()) {
      return false;
    }
    byte[] address = Network.bytesOf(ClientAddress.of(request));
    return uncounted.stream().anyMatch(network -> network.contains(address));
  }
}
