package io.tinyhop.auth.invitations;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import java.util.Optional;

/**
 * Carries an opened invitation through a sign-in at the provider, in no address and so in no log.
 */
public final class InvitationCookie {
  private static final String NAME = "tinyhop_invitation";

  private InvitationCookie() {}

  public static Optional<String> tokenIn(HttpServerRequest request) {
    return Optional.ofNullable(request.getCookie(NAME)).map(Cookie::getValue);
  }

  static Cookie holding(String token, boolean overTls) {
    return Cookie.cookie(NAME, token)
        .setPath("/api/oidc/callback")
        .setHttpOnly(true)
        .setSameSite(CookieSameSite.LAX)
        .setSecure(overTls);
  }
}
