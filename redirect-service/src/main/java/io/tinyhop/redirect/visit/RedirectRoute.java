package io.tinyhop.redirect.visit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tinyhop.http.Problem;
import io.tinyhop.http.ProblemType;
import io.tinyhop.http.RequestId;
import io.tinyhop.http.TinyUrlRoutes;
import io.tinyhop.identity.Callers;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.redirect.resolve.HeldLink;
import io.tinyhop.redirect.resolve.LinkResolver;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The hot path. A public link in memory is answered on the event loop, with no I/O. */
@Singleton
class RedirectRoute {
  private static final int LONGEST_CODE = 200;

  private final LinkResolver resolver;
  private final Gate gate;
  private final Replies replies;
  private final VisitTimer timer;

  RedirectRoute(LinkResolver resolver, Gate gate, Replies replies, VisitTimer timer) {
    this.resolver = resolver;
    this.gate = gate;
    this.replies = replies;
    this.timer = timer;
  }

  void register(@Observes Router router) {
    router.route().order(TinyUrlRoutes.CORS_ORDER + 1).handler(context -> visit(context.request()));
    // The router itself refuses a path that it cannot decode.
    router.errorHandler(400, context -> replies.refuse(context.request(), unknownCode()));
  }

  private void visit(HttpServerRequest request) {
    timer.sample(request);
    HttpMethod method = request.method();
    if (!method.equals(HttpMethod.GET) && !method.equals(HttpMethod.HEAD)) {
      replies.refuse(
          request,
          ProblemType.METHOD_NOT_ALLOWED
              .because("Follow a short link with GET.")
              .withHeader("Allow", "GET, HEAD"));
      return;
    }
    String path = requireNonNullElse(request.path(), "/");
    String code =
        path.substring(path.startsWith(TinyUrlRoutes.PREFIX) ? TinyUrlRoutes.PREFIX.length() : 1);
    if (code.isEmpty() || code.length() > LONGEST_CODE) {
      replies.refuse(request, unknownCode());
      return;
    }
    String key = LinkKeys.of(code);
    long now = System.currentTimeMillis();
    HeldLink held = resolver.current(key, now);
    if (held != null && Gate.isOpen(held.link(), now)) {
      replies.redirect(request, held, now);
    } else {
      visitSlowly(
          request,
          held == null
              ? resolver.resolve(key)
              : CompletableFuture.completedFuture(Optional.of(held)));
    }
  }

  private void visitSlowly(
      HttpServerRequest request, CompletableFuture<Optional<HeldLink>> lookup) {
    Context eventLoop = requireNonNull(Vertx.currentContext());
    String credential = Callers.credentialOf(request);
    var _ =
        lookup
            .thenCompose(
                found -> gate.admit(found.orElseThrow(RedirectRoute::unknownCode), credential))
            .whenComplete(
                (held, failure) ->
                    eventLoop.runOnContext(
                        _ -> {
                          if (failure == null) {
                            replies.redirect(request, held, System.currentTimeMillis());
                          } else {
                            RequestId.adopt(request);
                            replies.refuse(request, Problem.of(failure));
                          }
                        }));
  }

  private static Problem unknownCode() {
    return ProblemType.NOT_FOUND.because(
        "No link has this address. Check it for a typing mistake: capital letters matter.");
  }
}
