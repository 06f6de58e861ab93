package io.tinyhop.redirect.visit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.identity.Callers;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/**
 * Stands before every lookup on a staff domain, so that a stranger cannot tell which codes exist.
 */
@Singleton
class StaffGate {
  static final String DIRECTORY = "/app/directory";
  private static final int MOST_CHECKS = 512;
  private static final CompletableFuture<Boolean> ADMITTED =
      CompletableFuture.completedFuture(true);

  private final Callers callers;
  private final Semaphore capacity = new Semaphore(MOST_CHECKS);

  StaffGate(Callers callers) {
    this.callers = callers;
  }

  /**
   * It does not block, and is done at once for someone who was admitted in the last five seconds.
   */
  CompletableFuture<Boolean> admits(HttpServerRequest request, Domain domain) {
    if (!domain.isForStaff()) {
      return ADMITTED;
    }
    // A cache would pass a permanent redirect on to strangers.
    request.response().putHeader(HttpHeaders.CACHE_CONTROL, Redirects.NO_STORE);
    String credential = Callers.credentialOf(request);
    if (credential.isEmpty() || callers.isKnown(credential)) {
      return CompletableFuture.completedFuture(!credential.isEmpty());
    } else if (!capacity.tryAcquire()) {
      return CompletableFuture.failedFuture(
          ProblemType.UNAVAILABLE.because(
              "Access cannot be checked right now. Try again shortly."));
    }
    return CompletableFuture.supplyAsync(
            () -> callers.identify(credential).isPresent(), Thread::startVirtualThread)
        .whenComplete((_, _) -> capacity.release());
  }

  static Problem refusal() {
    return ProblemType.UNAUTHENTICATED.because(
        "The links at this address are for staff. Sign in to follow them.");
  }

  /** auth-service knows whether that is the sign-in page, or the provider at once. */
  static String signInFor(HttpServerRequest request) {
    return "/api/oidc/login?anyWay=true&next="
        + URLEncoder.encode(QueryForwarding.encoded(request.uri(), "#"), UTF_8);
  }

  /** {@code path} is still percent-encoded. */
  static String directoryFor(String path) {
    return DIRECTORY + "?missing=" + QueryForwarding.encoded(path, "#&+");
  }
}
