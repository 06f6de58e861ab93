package io.tinyhop.auth.signin;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.smallrye.config.ConfigMapping;
import io.smallrye.jwt.build.Jwt;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.auth.accounts.AccountChanges;
import io.tinyhop.auth.keys.KeyGrace;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.SessionCookie;
import io.tinyhop.identity.Sessions;
import io.tinyhop.identity.SigningKeys;
import io.tinyhop.identity.TokenReader;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Opens a session, with its entry in the audit log, and signs the token that names it. */
@Singleton
public class TokenIssuer {
  @ConfigMapping(prefix = "tinyhop.tokens")
  interface Settings {
    Duration lifetime();

    String signingKey();
  }

  record Token(String text, Instant expiresAt) {}

  private final Settings settings;
  private final SigningKeys keys;
  private final Sessions sessions;
  private final Transactions transactions;
  private final AuditLog audit;
  private final KeyGrace grace;

  private volatile @Nullable PrivateKey key;

  TokenIssuer(
      Settings settings,
      SigningKeys keys,
      Sessions sessions,
      Transactions transactions,
      AuditLog audit,
      KeyGrace grace) {
    this.grace = grace;
    this.settings = settings;
    this.keys = keys;
    this.sessions = sessions;
    this.transactions = transactions;
    this.audit = audit;
  }

  /** The Set-Cookie header of a new session. */
  public String cookieFor(Account account, String how, String address, boolean overTls) {
    return SessionCookie.holding(
        issue(account, how, address, false).text(), settings.lifetime(), overTls);
  }

  Token issue(Account account, String how, String address, boolean onlyForSetUp) {
    PrivateKey signer = key;
    Instant expiresAt = Instant.now().plus(settings.lifetime()).truncatedTo(ChronoUnit.SECONDS);
    String session =
        transactions.run(
            AccountChanges.DEADLINE,
            transaction -> {
              audit.record(
                  transaction,
                  Author.of(account),
                  account.id(),
                  Action.SIGNIN_SUCCEEDED.on(account.username(), how + ", from " + address));
              grace.signedIn(transaction, account);
              return sessions.open(transaction, account, expiresAt, onlyForSetUp);
            });
    String text =
        Jwt.issuer(TokenReader.ISSUER)
            .subject(account.id().toHexString())
            .claim(Sessions.CLAIM, session)
            .expiresAt(expiresAt)
            .jws()
            .keyId(settings.signingKey())
            .sign(signer == null ? loadKey() : signer);
    return new Token(text, expiresAt);
  }

  /** Read again and again, so that a key that an operator has removed is made anew. */
  @Scheduled(every = "1m", concurrentExecution = SKIP)
  @OutlastsOutages
  void refreshKey() {
    loadKey();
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
