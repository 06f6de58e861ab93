package io.tinyhop.auth.sso;

import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.oidc.OidcConfigurationMetadata;
import io.quarkus.oidc.runtime.OidcUtils;
import io.quarkus.security.identity.SecurityIdentity;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jboss.logging.Logger;

/**
 * Asks the userinfo endpoint. The extension would ask at every sign-in, and refuse a provider that
 * has none.
 */
final class UserInfo {
  private static final Logger LOG = Logger.getLogger(UserInfo.class);
  private static final Duration PATIENCE = Duration.ofSeconds(8);

  private UserInfo() {}

  /** What the ID token says stands. */
  static JsonObject addedTo(JsonObject claims, SecurityIdentity identity) {
    OidcConfigurationMetadata provider = identity.getAttribute(OidcUtils.CONFIG_METADATA_ATTRIBUTE);
    AccessTokenCredential access = identity.getCredential(AccessTokenCredential.class);
    if (provider.getUserInfoUri() == null || access == null) {
      return claims;
    }
    JsonObject more = fetch(provider.getUserInfoUri(), access.getToken());
    if (more.isEmpty()) {
      return claims;
    } else if (!claims.getValue("sub").equals(more.getValue("sub"))) {
      throw Refusal.BAD_ANSWER.raised();
    } else if (claims.containsKey("email")
        && !claims.getValue("email").equals(more.getValue("email"))) {
      more.remove("email_verified"); // It speaks of the other address.
    }
    return more.mergeIn(claims);
  }

  /**
   * Empty where the provider does not tell this client. An outage must not read as "in no group".
   */
  private static JsonObject fetch(String address, String token) {
    try (HttpClient http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(PATIENCE)
            .build()) {
      HttpResponse<String> reply =
          http.send(
              HttpRequest.newBuilder(URI.create(address))
                  .timeout(PATIENCE)
                  .header("Authorization", "Bearer " + token)
                  .header("Accept", "application/json")
                  .build(),
              HttpResponse.BodyHandlers.ofString());
      if (reply.statusCode() >= 500 || reply.statusCode() == 429) {
        throw new IOException("status " + reply.statusCode());
      }
      boolean isJson = reply.headers().firstValue("Content-Type").orElse("").contains("json");
      return reply.statusCode() == 200 && isJson ? new JsonObject(reply.body()) : new JsonObject();
    } catch (IOException | DecodeException e) {
      LOG.warnf(
          "The sign-in provider's userinfo endpoint failed: %s", e.getClass().getSimpleName());
      throw Refusal.PROVIDER_DOWN.raised();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Refusal.BUSY.raised();
    }
  }
}
