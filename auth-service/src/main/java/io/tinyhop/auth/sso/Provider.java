package io.tinyhop.auth.sso;

import static java.util.Objects.requireNonNull;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.quarkus.oidc.IdTokenCredential;
import io.quarkus.oidc.common.runtime.OidcCommonUtils;
import io.quarkus.oidc.runtime.OidcAuthenticationMechanism;
import io.quarkus.oidc.runtime.OidcUtils;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.tinyhop.auth.accounts.ProviderSettings;
import io.vertx.core.http.Cookie;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/**
 * Runs the code flow with quarkus-oidc, which checks the state, PKCE, the nonce and the ID token.
 */
@Singleton
class Provider {
  private static final Logger LOG = Logger.getLogger(Provider.class);
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  /** Where to send the browser, and the state with which it will come back. */
  record Visit(String url, String state) {}

  private final OidcAuthenticationMechanism flow;
  private final IdentityProviderManager identities;
  private final ProviderSettings settings;

  Provider(
      OidcAuthenticationMechanism flow,
      IdentityProviderManager identities,
      ProviderSettings settings) {
    this.flow = flow;
    this.identities = identities;
    this.settings = settings;
  }

  boolean isSetUp() {
    return settings.issuer().isPresent();
  }

  /** Also sets the cookie that binds the state to this browser. */
  Visit begin(RoutingContext context) {
    ChallengeData challenge;
    try {
      challenge = flow.getChallenge(context).await().atMost(PATIENCE);
    } catch (RuntimeException e) {
      LOG.warnf("The sign-in provider cannot be reached: %s", e);
      throw Refusal.PROVIDER_DOWN.raised();
    }
    String url =
        challenge.getHeaders().entrySet().stream()
            .filter(header -> "Location".equalsIgnoreCase(header.getKey().toString()))
            .findAny()
            .orElseThrow()
            .getValue();
    return new Visit(
        url, requireNonNull(new QueryStringDecoder(url).parameters().get("state")).getFirst());
  }

  Person finish(RoutingContext context) {
    String issuer = context.request().getParam("iss");
    if (issuer != null && !settings.issuer().equals(Optional.of(issuer))) {
      throw Refusal.BAD_ANSWER.raised();
    }
    dropItsSession(context);
    SecurityIdentity identity;
    try {
      identity = flow.authenticate(context, identities).await().atMost(PATIENCE);
    } catch (RuntimeException e) {
      // The extension has logged the cause.
      throw (context.request().params().contains("error") ? Refusal.DENIED : Refusal.BAD_ANSWER)
          .raised();
    } finally {
      dropItsSession(context);
    }
    if (identity == null) {
      throw Refusal.STALE.raised();
    }
    JsonObject claims =
        OidcCommonUtils.decodeJwtContent(
            identity.getCredential(IdTokenCredential.class).getToken());
    if (claims.getValue("aud") instanceof JsonArray audiences
        && !audiences.stream().allMatch(this::isTrusted)) {
      LOG.warnf(
          "An ID token is for %s. TINYHOP_OIDC_AUDIENCES can allow others than the client.",
          audiences);
      throw Refusal.BAD_ANSWER.raised();
    }
    return Person.of(
        Person.isPartOf(claims, settings.groupsClaim())
            ? UserInfo.addedTo(claims, identity)
            : claims,
        settings.groupsClaim());
  }

  /** The extension asks only that the client be one of the audiences. */
  private boolean isTrusted(Object audience) {
    return settings.clientId().equals(Optional.of(audience.toString()))
        || settings.audiences().orElse(List.of()).contains(audience.toString());
  }

  /** The session that follows is Tinyhop's own. */
  private static void dropItsSession(RoutingContext context) {
    context.request().cookies().stream()
        .map(Cookie::getName)
        .filter(name -> name.startsWith(OidcUtils.SESSION_COOKIE_NAME))
        .toList()
        .forEach(name -> context.response().removeCookies(name, false));
  }
}
