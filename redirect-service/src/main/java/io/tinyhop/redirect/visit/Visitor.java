package io.tinyhop.redirect.visit;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.batches.BotRules;
import io.tinyhop.identity.Callers;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Spellings;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import org.jspecify.annotations.Nullable;

/**
 * What the gate needs of a request, copied so that it can leave the event loop.
 *
 * @param password empty when none was given
 * @param address whom the password counts against, and empty without one
 * @param onlyLooks whether it is a HEAD or a prefetch
 * @param sentForm whether the body is a password form, which must not reach the destination
 */
record Visitor(
    String credential,
    String password,
    String address,
    String agent,
    HttpMethod method,
    boolean onlyLooks,
    boolean sentForm) {

  private static final String PASSWORD_HEADER = "Link-Password";

  /** {@code form} is the start of a POST's body, and null for any other method. */
  static Visitor of(HttpServerRequest request, @Nullable PasswordForm form, LinkTerms terms) {
    String formPassword = form != null && isForLink(form, request, terms) ? form.password() : null;
    String header = requireNonNullElse(request.getHeader(PASSWORD_HEADER), "");
    return new Visitor(
        Callers.credentialOf(request),
        formPassword == null ? Spellings.asUtf8(header) : formPassword,
        formPassword == null && header.isEmpty() ? "" : ClientAddress.of(request),
        requireNonNullElse(request.getHeader(HttpHeaders.USER_AGENT), ""),
        request.method(),
        request.method().equals(HttpMethod.HEAD) || VisitorDetails.isPrefetch(request.headers()),
        formPassword != null);
  }

  private static boolean isForLink(PasswordForm form, HttpServerRequest request, LinkTerms terms) {
    boolean passesOn = Methods.isPassedOn(HttpMethod.POST, terms);
    if (form.isMarked()) {
      // The page may have been opened before the password was removed.
      return true;
    } else if (terms.passwordHash() != null) {
      return !passesOn || form.hasPassword() || !request.headers().contains(PASSWORD_HEADER);
    } else if (passesOn && form.hasOnlyPassword()) {
      throw ProblemType.BAD_REQUEST.because(
          "This link has no password, and a form with nothing but 'password' is not passed on.");
    }
    return false;
  }

  /** Whoever sends a form or passes a request on is no preview, whatever they call themselves. */
  boolean isPreview() {
    return Methods.reads(method) && (onlyLooks || BotRules.isBot(agent));
  }

  @Override
  public String toString() {
    return "Visitor[secrets hidden]";
  }
}
