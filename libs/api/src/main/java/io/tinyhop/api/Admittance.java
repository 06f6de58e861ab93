package io.tinyhop.api;

import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Callers;
import io.tinyhop.identity.Role;
import io.tinyhop.identity.SessionCookie;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;

/** Holds a request's credential to an {@link Access} rule. */
@Singleton
public class Admittance {
  private final Callers callers;

  Admittance(Callers callers) {
    this.callers = callers;
  }

  /** Throws the problem for a caller whom the rule does not admit. */
  public Caller callerOf(HttpServerRequest request, Access.Rule rule) {
    return callerOf(request, rule, false);
  }

  Caller callerOf(HttpServerRequest request, Access.Rule rule, boolean isForSetUp) {
    String credential = Callers.credentialOf(request);
    Caller caller =
        (rule == Access.Rule.ACCOUNT
                ? callers.lately(credential)
                : callers.evenForSetUp(credential))
            .orElseThrow(
                () ->
                    ProblemType.UNAUTHENTICATED.because(
                        "Send a valid token or API key as 'Authorization: Bearer <token>'."));
    if (caller.credential() == Caller.Credential.SET_UP_TOKEN && !isForSetUp) {
      throw ProblemType.SECOND_FACTOR_REQUIRED.because(
          "This account must set up a second factor first, at /api/me/second-factor.");
    }
    boolean reads = reads(request);
    if (!reads
        && SessionCookie.isCredentialOf(request)
        && !SessionCookie.comesFromOwnPage(request)) {
      throw ProblemType.FORBIDDEN.because(
          "With the session cookie, only Tinyhop's own pages may write.");
    } else if (rule == Access.Rule.ADMIN && caller.role() != Role.ADMIN) {
      throw ProblemType.FORBIDDEN.because("Only an admin may do this.");
    } else if (rule == Access.Rule.ADMIN
        ? !caller.actsAsAdmin()
        : rule == Access.Rule.SESSION && caller.key() != null) {
      throw ProblemType.FORBIDDEN.because(
          "An API key may not do this. Sign in, and send the token.");
    } else if (!reads && caller.credential() == Caller.Credential.READ_KEY) {
      throw ProblemType.FORBIDDEN.because("This API key may only read.");
    }
    String expected = request.getHeader("Tinyhop-Account");
    if (expected != null && !expected.equals(caller.accountId().toHexString())) {
      // Tabs share one cookie, so a sign-in elsewhere changes whose a page's requests are.
      throw ProblemType.UNAUTHENTICATED.because(
          "Another account has signed in since this page was opened.");
    }
    return caller;
  }

  static boolean reads(HttpServerRequest request) {
    return HttpMethod.GET.equals(request.method()) || HttpMethod.HEAD.equals(request.method());
  }
}
