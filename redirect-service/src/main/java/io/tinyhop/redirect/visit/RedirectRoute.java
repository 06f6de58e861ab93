package io.tinyhop.redirect.visit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.domains.pages.VisitorPages;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.domains.DomainTable;
import io.tinyhop.links.rules.Target;
import io.tinyhop.redirect.health.FullHealth;
import io.tinyhop.redirect.pages.Pages;
import io.tinyhop.redirect.pages.ServedFiles;
import io.tinyhop.redirect.resolve.HeldLink;
import io.tinyhop.redirect.resolve.KnownDomains;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.BodyDrain;
import io.tinyhop.web.Failures;
import io.tinyhop.web.ProblemDetails;
import io.tinyhop.web.RequestId;
import io.tinyhop.web.RouteOrder;
import io.tinyhop.web.tinyurl.TinyUrlRoutes;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Every visit. A public link in memory needs no I/O. */
@Singleton
class RedirectRoute {
  private static final String CONSOLE = "/app/";

  /**
   * The gateway sets it on its plain port where it has TLS, on which only a bare name is answered.
   */
  private static final CharSequence ONLY_BARE_NAMES =
      HttpHeaders.createOptimized("x-only-bare-names");

  private final KnownDomains domains;
  private final Lookup lookup;
  private final Gate gate;
  private final Replies replies;
  private final VisitTimer timer;
  private final ServedFiles files;
  private final FullHealth health;
  private final StaffGate staff;
  private final Pages pages;
  private final Misses misses;

  RedirectRoute(
      KnownDomains domains,
      Lookup lookup,
      Gate gate,
      Replies replies,
      VisitTimer timer,
      ServedFiles files,
      FullHealth health,
      StaffGate staff,
      Pages pages,
      Misses misses) {
    this.pages = pages;
    this.misses = misses;
    this.staff = staff;
    this.health = health;
    this.files = files;
    this.domains = domains;
    this.lookup = lookup;
    this.gate = gate;
    this.replies = replies;
    this.timer = timer;
  }

  void register(@Observes Router router) {
    router.route().order(RouteOrder.ANSWER).handler(context -> visit(context.request()));
  }

  private void visit(HttpServerRequest request) {
    timer.sample(request);
    String path = requireNonNullElse(request.path(), "/");
    boolean tinyUrl = path.startsWith(TinyUrlRoutes.PREFIX);
    HttpMethod method = request.method();
    boolean reads = Methods.reads(method);
    DomainTable table = domains.current();
    String query = request.query();
    if (reads && path.equals(FullHealth.PATH)) {
      tellHealth(request);
    } else if (table == null) {
      RequestId.adopt(request);
      replies.refuse(request, Failures.outage("no store has told the domains since the start"));
    } else if (query != null && QueryForwarding.isTooLong(query)) {
      replies.refuse(
          request, ProblemType.TOO_LARGE.because("Once encoded, the query is longer than 12 KB."));
    } else {
      String host = request.getHeader(HttpHeaders.HOST);
      Domain meant = table.alsoKnownAs(host);
      Domain domain = table.serving(host);
      String code = path.substring(tinyUrl ? TinyUrlRoutes.PREFIX.length() : 1);
      if (meant != null) {
        replies.passOn(
            request,
            table.originOf(meant)
                + QueryForwarding.encoded(query == null ? path : path + "?" + query, "#"));
      } else if (request.headers().contains(ONLY_BARE_NAMES)) {
        replies.refuse(request, ProblemType.METHOD_NOT_ALLOWED.because("Use HTTPS."));
      } else if (!reads) {
        followWithBody(request, domain, code);
      } else if (path.equals(VisitorPages.REPORT_PATH)) {
        pages.sendReport(request, table.originOf(domain));
      } else if (path.equals(VisitorPages.LOGO_PATH)) {
        answer(
            request,
            fileOr(
                request,
                table.brandedFor(domain),
                DomainFile.LOGO,
                () -> refuse(request, Gate.unknownCode(), null)));
      } else if (domain.isForStaff()) {
        followAsStaff(request, domain, code);
      } else {
        follow(request, domain, code);
      }
    }
  }

  private void followAsStaff(HttpServerRequest request, Domain domain, String code) {
    CompletableFuture<Boolean> admitted = staff.admits(request, domain);
    if (admitted.state() == java.util.concurrent.Future.State.SUCCESS && admitted.resultNow()) {
      follow(request, domain, code);
      return;
    }
    answer(
        request,
        admitted.thenApply(
            isStaff ->
                () -> {
                  if (isStaff) {
                    follow(request, domain, code);
                  } else if (Replies.isFromABrowser(request)) {
                    replies.divert(
                        request,
                        code.isEmpty() && domain.rootRedirect() == null
                            ? StaffGate.DIRECTORY
                            : StaffGate.signInFor(request),
                        null);
                  } else {
                    refuse(request, StaffGate.refusal(), null);
                  }
                }));
  }

  private void follow(HttpServerRequest request, Domain domain, String code) {
    long now = System.currentTimeMillis();
    // Most codes need no decoding, so memory is asked for the path as it came.
    HeldLink held = lookup.inMemory(domain, code, now);
    if (held != null && Gate.isOpen(held.link(), now)) {
      replies.redirect(request, domain, held, "", now, false);

      return;
    }
    answer(
        request,
        previewOf(request, domain, code)
            .thenCompose(
                preview ->
                    preview
                        .map(CompletableFuture::completedFuture)
                        .orElseGet(
                            () ->
                                lookup
                                    .find(domain, code)
                                    .thenCompose(
                                        found ->
                                            found
                                                .map(match -> decide(request, domain, match, null))
                                                .orElseGet(
                                                    () -> withoutLink(request, domain, code))))));
  }

  /** Any link but an open one looks like none. */
  private CompletableFuture<Optional<Runnable>> previewOf(
      HttpServerRequest request, Domain domain, String path) {
    int mark =
        path.endsWith("+") ? 1 : path.regionMatches(true, path.length() - 3, "%2B", 0, 3) ? 3 : 0;
    return mark == 0 || TinyUrlRoutes.include(request)
        ? completedFuture(Optional.empty())
        : lookup
            .exactly(domain, path.substring(0, path.length() - mark))
            .thenApply(
                found ->
                    found
                        .map(HeldLink::link)
                        .filter(link -> Gate.isOpen(link, System.currentTimeMillis()))
                        .map(link -> () -> replies.preview(request, link.terms())));
  }

  private CompletableFuture<Runnable> withoutLink(
      HttpServerRequest request, Domain domain, String path) {
    if (TinyUrlRoutes.include(request)) {
      throw Gate.unknownCode();
    }
    String fallback =
        path.isEmpty()
            ? rootOf(domain)
            : domain.notFoundRedirect() == null
                    && domain.isForStaff()
                    && Replies.isFromABrowser(request)
                ? StaffGate.directoryFor(path)
                : domain.notFoundRedirect();
    Runnable otherwise =
        () -> {
          if (fallback == null) {
            refuse(request, Gate.unknownCode(), null);
          } else {
            replies.divert(request, fallback, null);
          }
        };
    Optional<DomainFile> file = DomainFile.servedAt(path);
    if (file.isPresent()) {
      return fileOr(request, domain, file.get(), otherwise);
    } else if (!path.isEmpty()) {
      misses.count(request, domain, path);
    }
    return completedFuture(otherwise);
  }

  private CompletableFuture<Runnable> fileOr(
      HttpServerRequest request, Domain domain, DomainFile file, Runnable otherwise) {
    return files
        .read(domain.name(), file)
        .thenApply(
            content ->
                content
                    .<Runnable>map(bytes -> () -> replies.sendFile(request, file, bytes.getData()))
                    .orElse(otherwise));
  }

  private static @Nullable String rootOf(Domain domain) {
    if (domain.rootRedirect() == null && domain.isForStaff()) {
      return StaffGate.DIRECTORY;
    }
    return domain.rootRedirect() == null && domain.name().equals(LinkKeys.DEFAULT_DOMAIN)
        ? CONSOLE
        : domain.rootRedirect();
  }

  private void followWithBody(HttpServerRequest request, Domain domain, String code) {
    answer(
        request,
        BodyDrain.keeping(PasswordForm.BYTES_TO_READ, request)
            .thenCombine(
                staff.admits(request, domain),
                (start, isAdmitted) -> {
                  if (!isAdmitted) {
                    throw StaffGate.refusal();
                  }
                  return start;
                })
            .thenCompose(
                start -> {
                  if (TinyUrlRoutes.include(request)) {
                    throw ProblemType.METHOD_NOT_ALLOWED.because("Ask for a destination with GET.");
                  }
                  PasswordForm form =
                      request.method().equals(HttpMethod.POST) ? new PasswordForm(start) : null;
                  return lookup
                      .find(domain, code)
                      .thenCompose(
                          found ->
                              decide(request, domain, found.orElseThrow(Gate::unknownCode), form));
                }));
  }

  /** Completes with what sends the reply. */
  private CompletableFuture<Runnable> decide(
      HttpServerRequest request, Domain domain, Lookup.Match match, @Nullable PasswordForm form) {
    LinkTerms terms = match.held().link().terms();
    if (request.method().equals(HttpMethod.OPTIONS)) {
      return completedFuture(() -> replies.describe(request, terms));
    } else if (!match.rest().isEmpty()
        && QueryForwarding.isTooLong(match.rest(), requireNonNullElse(request.query(), ""))) {
      throw ProblemType.TOO_LARGE.because(
          "Once encoded, the path and the query are longer than 12 KB.");
    }
    return completedFuture(terms)
        .thenCompose(_ -> admit(request, domain, match, Visitor.of(request, form, terms)))
        .exceptionally(failure -> () -> refuse(request, failure, terms));
  }

  private CompletableFuture<Runnable> admit(
      HttpServerRequest request, Domain domain, Lookup.Match match, Visitor visitor) {
    return gate.admit(match.held().link(), visitor)
        .thenApply(
            verdict ->
                switch (verdict) {
                  case FOLLOW ->
                      () ->
                          replies.redirect(
                              request,
                              domain,
                              match.held(),
                              match.rest(),
                              System.currentTimeMillis(),
                              visitor.sentForm());
                  case WITHHOLD -> () -> replies.withhold(request);
                });
  }

  private void refuse(HttpServerRequest request, Throwable failure, @Nullable LinkTerms terms) {
    RequestId.adopt(request);
    Problem problem = Failures.problemOf(failure);
    Target fallback = terms == null ? null : Gate.fallbackFor(problem, terms);
    if (fallback == null) {
      replies.refuse(request, problem, terms);
    } else {
      replies.divert(request, fallback.location(), terms);
    }
  }

  private void answer(HttpServerRequest request, CompletableFuture<Runnable> decision) {
    Context eventLoop = requireNonNull(Vertx.currentContext());
    var _ =
        decision.whenComplete(
            (reply, failure) ->
                eventLoop.runOnContext(
                    _ -> {
                      if (failure == null) {
                        reply.run();
                      } else {
                        refuse(request, failure, null);
                      }
                    }));
  }

  private void tellHealth(HttpServerRequest request) {
    var _ =
        Future.fromCompletionStage(health.fault(), Vertx.currentContext())
            .onComplete(
                read -> {
                  Optional<String> fault =
                      read.succeeded() ? read.result() : Optional.of("The health cannot be read.");
                  boolean isUp = fault.isEmpty();
                  var _ =
                      request
                          .response()
                          .setStatusCode(isUp ? 200 : 503)
                          .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
                          .putHeader(
                              HttpHeaders.CONTENT_TYPE,
                              isUp ? "application/json" : "application/problem+json")
                          .end(
                              fault
                                  .map(
                                      reason ->
                                          ProblemDetails.bodyOf(
                                              ProblemType.UNAVAILABLE.because(reason)))
                                  .orElseGet(() -> JsonObject.of("status", "UP"))
                                  .encode());
                });
  }
}
