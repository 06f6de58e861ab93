package io.tinyhop.redirect.visit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.tinyhop.batches.BotRules;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.domains.pages.PageKind;
import io.tinyhop.links.Card;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.rules.Target;
import io.tinyhop.redirect.pages.CardPage;
import io.tinyhop.redirect.pages.Pages;
import io.tinyhop.redirect.resolve.HeldLink;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.Preflights;
import io.tinyhop.web.ProblemBodies;
import io.tinyhop.web.ProblemDetails;
import io.tinyhop.web.tinyurl.TinyUrlRoutes;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sends a visit's answer: a redirect, which is also a click, or a refusal. */
@Singleton
class Replies {
  private static final CharSequence NO_STORE = Redirects.NO_STORE;

  private static final CharSequence ANY_ORIGIN = HttpHeaders.createOptimized("*");

  private final Redirects redirects;
  private final Recording recording;
  private final Pages pages;
  private final ProblemBodies bodies;

  private final Counter diverted;
  private final Counter withheld;
  private final Map<ProblemType, Counter> refused = new ConcurrentHashMap<>();
  private final MeterRegistry metrics;

  Replies(
      Redirects redirects,
      ProblemBodies bodies,
      MeterRegistry metrics,
      Recording recording,
      Pages pages) {
    this.recording = recording;
    this.pages = pages;
    this.bodies = bodies;
    this.redirects = redirects;
    this.metrics = metrics;

    this.diverted = resultCounter("diverted");
    this.withheld = resultCounter("withheld");
    // Made in advance, so that the first failure shows as a rise from zero.
    resultCounter("unavailable");
    resultCounter("internal");
  }

  /** {@code rest} is what the path has after the code. */
  void redirect(
      HttpServerRequest request,
      Domain domain,
      HeldLink held,
      String rest,
      long nowMillis,
      boolean afterForm) {
    HttpServerResponse response = request.response();
    if (response.closed()) {
      return;
    }
    LinkTerms terms = held.link().terms();
    VisitHeaders visit = VisitHeaders.of(request);
    Target chosen = redirects.follow(visit, held, nowMillis, recording.of(request, domain));
    Card card = terms.card();
    if (TinyUrlRoutes.include(request)) {
      String url = chosen == null ? terms.url() : chosen.url();
      tell(
          response,
          terms.forwardsPath() ? PathForwarding.into(Redirects.baseOf(held, chosen), rest) : url);
    } else if (card != null
        && !terms.isProtected()
        && !domain.isForStaff()
        && request.method().equals(HttpMethod.GET)
        && BotRules.drawsCards(visit.agent())) {
      Pages.send(
          response,
          CardPage.of(card, Redirects.locationOf(held, chosen, rest, visit.query()).toString()));
    } else {
      CharSequence location = Redirects.locationOf(held, chosen, rest, visit.query());
      boolean reads = Methods.reads(request.method());
      openToOtherOrigins(response, terms);
      response
          // After a 307, the browser would post the password on to the destination.
          .setStatusCode(afterForm ? 303 : Redirects.statusOf(terms, reads))
          .putHeader(
              HttpHeaders.CACHE_CONTROL,
              reads && !domain.isForStaff() ? Redirects.cachingOf(terms, nowMillis) : NO_STORE)
          .putHeader(HttpHeaders.LOCATION, location)
          .end();
    }
  }

  private static void tell(HttpServerResponse response, String url) {
    response
        .putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE)
        .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
        .end(JsonObject.of("redirect", url).encode());
  }

  /** Shows where a public link leads. It is no click. */
  void preview(HttpServerRequest request, LinkTerms terms) {
    List<String> locations =
        terms.withFallback(null).targets().stream().map(Target::location).distinct().toList();
    HttpServerResponse response = request.response().putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE);
    if (wantsPage(request)) {
      pages.send(
          request,
          page ->
              page.preview(
                  locations, requireNonNull(request.path()).replaceFirst("(?i)(\\+|%2B)$", "")));
    } else {
      response
          .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
          .end(JsonObject.of("destinations", locations).encode());
    }
  }

  /** The type is ours and the page is sandboxed, so whatever the file holds cannot run. */
  void sendFile(HttpServerRequest request, DomainFile file, byte[] content) {
    request
        .response()
        .putHeader(HttpHeaders.CONTENT_TYPE, file.mediaType())
        .putHeader(HttpHeaders.CACHE_CONTROL, "max-age=300")
        .putHeader("X-Content-Type-Options", "nosniff")
        .putHeader("Content-Security-Policy", "sandbox; default-src 'none'")
        .end(Buffer.buffer(content));
  }

  /** Answers OPTIONS, such as a browser's preflight. It is no click. */
  void describe(HttpServerRequest request, LinkTerms terms) {
    HttpServerResponse response =
        request
            .response()
            .setStatusCode(204)
            .putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE)
            .putHeader(HttpHeaders.ALLOW, Methods.allowedBy(terms));
    openToOtherOrigins(response, terms);
    if (!terms.isProtected()) {
      // All methods, so that a page can read the 405 for one that the link does not take.
      Preflights.allow(response, Methods.ALL);
    }
    response.end();
  }

  /** Sends a visitor to a domain's or a link's fallback. It is nobody's click. */
  void divert(HttpServerRequest request, String location, @Nullable LinkTerms terms) {
    diverted.increment();
    if (TinyUrlRoutes.include(request)) {
      tell(request.response(), location);
      return;
    }
    openToOtherOrigins(request.response(), terms);
    request
        .response()
        .setStatusCode(302)
        .putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE)
        .putHeader(HttpHeaders.LOCATION, location)
        .end();
  }

  /** To the same path under another name. */
  void passOn(HttpServerRequest request, String location) {
    request
        .response()
        .setStatusCode(307)
        .putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE)
        .putHeader(HttpHeaders.LOCATION, location)
        .end();
  }

  void withhold(HttpServerRequest request) {
    withheld.increment();
    String title = "This link has a limited number of visits";
    String detail =
        "Previews are not shown where it leads. To follow it, open it in a browser, or reload this page.";
    HttpServerResponse response = request.response().putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE);
    if (wantsPage(request)) {
      pages.send(request, page -> page.refusal(PageKind.WITHHELD, 200, ""));
    } else {
      response
          .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
          .end(JsonObject.of("title", title, "detail", detail).encode());
    }
  }

  void refuse(HttpServerRequest request, Problem cause) {
    refuse(request, cause, null);
  }

  /** {@code terms} are those of the link, if one was found. */
  void refuse(HttpServerRequest request, Problem cause, @Nullable LinkTerms terms) {
    boolean tinyUrl = TinyUrlRoutes.include(request);
    // TinyURL clients know one status for a private link.
    Problem problem =
        tinyUrl && cause.type() == ProblemType.UNAUTHENTICATED
            ? ProblemType.FORBIDDEN.because(cause.detail())
            : cause;
    ProblemType type = problem.type();
    int status = ProblemDetails.statusOf(type);
    refused
        .computeIfAbsent(type, _ -> resultCounter(type.name().toLowerCase(Locale.ROOT)))
        .increment();
    HttpServerResponse response = request.response().setStatusCode(status);
    ProblemDetails.headersOf(problem).forEach(response::putHeader);
    openToOtherOrigins(response, terms);
    if (type == ProblemType.METHOD_NOT_ALLOWED) {
      response.putHeader(
          HttpHeaders.ALLOW, terms == null ? Methods.OF_EVERY_LINK : Methods.allowedBy(terms));
    }
    if (!wantsPage(request)) {
      response
          .putHeader(HttpHeaders.CONTENT_TYPE, ProblemDetails.MEDIA_TYPE)
          .end(bodies.of(problem, request));
    } else {
      pages.sendRefusal(request, problem, status);
    }
  }

  private static void openToOtherOrigins(HttpServerResponse response, @Nullable LinkTerms terms) {
    if (terms == null || !terms.isProtected()) {
      response.putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, ANY_ORIGIN);
    }
  }

  static boolean isFromABrowser(HttpServerRequest request) {
    return !TinyUrlRoutes.include(request)
        && requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").contains("text/html");
  }

  /** A chat that draws a preview accepts anything, and can read only a page. */
  private static boolean wantsPage(HttpServerRequest request) {
    String accepted = requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "");
    String agent = requireNonNullElse(request.getHeader(HttpHeaders.USER_AGENT), "");
    return !TinyUrlRoutes.include(request)
        && (accepted.contains("text/html")
            || (Methods.reads(request.method())
                && !accepted.contains("json")
                && BotRules.saysItIsOne(agent)));
  }

  private Counter resultCounter(String result) {
    return metrics.counter("tinyhop.redirects", "result", result);
  }
}
