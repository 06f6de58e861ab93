package io.tinyhop.auth.signin;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.config.ConfigMapping;
import io.smallrye.jwt.build.Jwt;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Sessions;
import io.tinyhop.identity.SigningKeys;
import io.tinyhop.identity.TokenReader;
import io.tinyhop.settings.BackgroundLoop;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Opens a session and signs the token that names it. */
@Singleton
class TokenIssuer {
  @ConfigMapping(prefix = "tinyhop.tokens")
  interface Settings {
    Duration lifetime();

    String signingKey();
  }

  record Token(String text, Instant expiresAt) {}

  private final Settings settings;
  private final SigningKeys keys;
  private final Sessions sessions;
  private final BackgroundLoop keyLoader =
      new BackgroundLoop("signing-key", Duration.ofMinutes(1), this::loadKey);
  private volatile @Nullable PrivateKey key;

  TokenIssuer(Settings settings, SigningKeys keys, Sessions sessions) {
    this.settings = settings;
    this.keys = keys;
    this.sessions = sessions;
  }

  void start(@Observes StartupEvent event) {
    keyLoader.start();
  }

  void stop(@Observes ShutdownEvent event) {
    keyLoader.close();
  }

  Token issue(Account account) {
    PrivateKey signer = key;
    Instant expiresAt = Instant.now().plus(settings.lifetime()).truncatedTo(ChronoUnit.SECONDS);
    String text =
        Jwt.issuer(TokenReader.ISSUER)
            .subject(account.id().toHexString())
            .claim(Sessions.CLAIM, sessions.open(account, expiresAt))
            .expiresAt(expiresAt)
            .jws()
            .keyId(settings.signingKey())
            .sign(signer == null ? loadKey() : signer);
    return new Token(text, expiresAt);
  }

  private PrivateKey loadKey() {
    try {
      PrivateKey loaded = keys.privateKey(settings.signingKey());
      key = loaded;
      return loaded;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("The signing key cannot be read", e);
    }
  }
}
