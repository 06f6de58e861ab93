package io.tinyhop.identity;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Finds who is calling. An answer is kept for five seconds, which bounds how long revoking takes.
 */
@Singleton
public class Callers {
  private static final String BEARER = "Bearer ";
  private static final int LONGEST_CREDENTIAL = 2048;

  private final TokenReader tokens;
  private final Sessions sessions;
  private final Accounts accounts;
  private final Cache<String, Optional<Caller>> recent =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(Duration.ofSeconds(5)).build();

  Callers(TokenReader tokens, Sessions sessions, Accounts accounts) {
    this.tokens = tokens;
    this.sessions = sessions;
    this.accounts = accounts;
  }

  /** The credential as sent, good or bad, or an empty string. */
  public static String credentialOf(HttpServerRequest request) {
    String header = requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), "");
    boolean bearer = header.regionMatches(true, 0, BEARER, 0, BEARER.length());
    return header.substring(bearer ? BEARER.length() : 0).strip();
  }

  /** Blocks, and throws when MongoDB cannot say. */
  public Optional<Caller> identify(String credential) {
    if (credential.isEmpty() || credential.length() > LONGEST_CREDENTIAL) {
      return Optional.empty();
    }
    // Not a loading cache: its waiters would queue up, one deadline each, behind a frozen server.
    Optional<Caller> caller = recent.getIfPresent(credential);
    if (caller == null) {
      caller = tokens.sessionOf(credential).flatMap(sessions::named).flatMap(this::callerOf);
      recent.put(credential, caller);
    }
    return caller.filter(found -> found.validUntil().isAfter(Instant.now()));
  }

  private Optional<Caller> callerOf(Sessions.Session session) {
    return accounts
        .findByIdOptional(session.accountKey())
        .filter(account -> account.id().equals(session.accountId()))
        .map(
            account ->
                new Caller(account.id(), account.username(), account.role(), session.expiresAt()));
  }
}
