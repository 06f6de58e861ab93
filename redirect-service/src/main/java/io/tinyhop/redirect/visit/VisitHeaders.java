package io.tinyhop.redirect.visit;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a redirect and its click need of a request. A header that is absent is empty. */
record VisitHeaders(
    @Nullable String query,
    String agent,
    String referrer,
    String languages,
    String address,
    String country,
    boolean isPrefetch) {
  /** Set by the gateway, whatever the client sent. */
  static final String ADDRESS = "x-real-ip";

  /** Set by the gateway from a trusted proxy's header, and otherwise removed. */
  static final String COUNTRY = "x-visitor-country";

  static final List<String> PURPOSES = List.of("sec-purpose", "purpose", "x-purpose", "x-moz");

  VisitHeaders {
    address = ClientAddress.unmapped(address);
  }

  static VisitHeaders of(HttpServerRequest request) {
    String query = request.query();
    return new VisitHeaders(
        query == null ? null : QueryForwarding.encoded(query, "#"),
        header(request, "user-agent"),
        header(request, "referer"),
        header(request, "accept-language"),
        header(request, ADDRESS),
        header(request, COUNTRY),
        VisitorDetails.isPrefetch(request.headers()));
  }

  private static String header(HttpServerRequest request, String name) {
    return requireNonNullElse(request.getHeader(name), "");
  }
}
