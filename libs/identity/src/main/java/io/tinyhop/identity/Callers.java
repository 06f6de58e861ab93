package io.tinyhop.identity;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.mongodb.client.ClientSession;
import io.tinyhop.identity.teams.TeamRole;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Finds who is calling. An answer is kept for five seconds, which bounds how long revoking takes.
 */
@Singleton
public class Callers {
  private static final String BEARER = "Bearer ";
  private static final int LONGEST_CREDENTIAL = 2048;

  private final TokenReader tokens;
  private final Sessions sessions;
  private final ApiKeys keys;
  private final Accounts accounts;
  private final Cache<String, Optional<Caller>> recent =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(Duration.ofSeconds(5)).build();

  Callers(TokenReader tokens, Sessions sessions, ApiKeys keys, Accounts accounts) {
    this.tokens = tokens;
    this.sessions = sessions;
    this.keys = keys;
    this.accounts = accounts;
  }

  /** The credential as sent, good or bad, or an empty string. */
  public static String credentialOf(HttpServerRequest request) {
    if (SessionCookie.isCredentialOf(request)) {
      return SessionCookie.tokenOf(request);
    }
    String header = requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), "");
    boolean bearer = header.regionMatches(true, 0, BEARER, 0, BEARER.length());
    return header.substring(bearer ? BEARER.length() : 0).strip();
  }

  /** Whether it was found good within the last five seconds. It never blocks. */
  public boolean isKnown(String credential) {
    Optional<Caller> caller = recent.getIfPresent(credential);
    return caller != null && caller.filter(Callers::isValid).isPresent();
  }

  /** Blocks, and throws when MongoDB cannot say. */
  public Optional<Caller> identify(String credential) {
    // Not a loading cache: its waiters would queue up, one deadline each, behind a frozen server.
    Optional<Caller> caller = recent.getIfPresent(credential);
    return caller == null ? identifyAfresh(credential) : caller.filter(Callers::isValid);
  }

  /**
   * As {@link #evenForSetUp}, with an answer of the last five seconds if that is not such a
   * session.
   */
  public Optional<Caller> lately(String credential) {
    Optional<Caller> caller = recent.getIfPresent(credential);
    return caller == null
            || caller
                .filter(known -> known.credential() == Caller.Credential.SET_UP_TOKEN)
                .isPresent()
        ? evenForSetUp(credential)
        : caller.filter(Callers::isValid);
  }

  /** As {@link #identify}, for what must not be done even a moment after access has ended. */
  public Optional<Caller> identifyAfresh(String credential) {
    return evenForSetUp(credential).filter(Callers::isValid);
  }

  /** As {@link #identifyAfresh}, but also a session that can only set up a second factor. */
  public Optional<Caller> evenForSetUp(String credential) {
    if (credential.isEmpty() || credential.length() > LONGEST_CREDENTIAL) {
      return Optional.empty();
    }
    Optional<Caller> caller =
        credential.startsWith(ApiKeys.PREFIX)
            ? keys.withSecret(credential).flatMap(this::callerOf)
            : tokens.sessionOf(credential).flatMap(sessions::named).flatMap(this::callerOf);
    recent.put(credential, caller);
    return caller.filter(found -> found.validUntil().isAfter(Instant.now()));
  }

  /**
   * For long work, which outlives a session: whether the account, or the team's key, still holds.
   */
  public boolean stillStands(Caller caller) {
    return caller.isTeamKey()
        ? keys.exists(caller.accountId(), requireNonNull(caller.key()).id())
        : enabled(Account.keyOf(caller.username()), caller.accountId())
            .filter(account -> !account.areLinksBlocked())
            .isPresent();
  }

  public void signOut(String token) {
    tokens.sessionOf(token).ifPresent(sessions::close);
    recent.invalidate(token);
  }

  /**
   * Ends the account's other sessions, which showed no second factor, and gives this one its full
   * rights.
   */
  public void keepOnly(ClientSession transaction, Account account, String token) {
    tokens.sessionOf(token).ifPresent(session -> sessions.keepOnly(transaction, account, session));
  }

  private Optional<Caller> callerOf(Sessions.Session session) {
    return enabled(session.accountKey(), session.accountId())
        .filter(account -> account.generation() == session.generation())
        .map(
            account ->
                caller(
                    account,
                    session.onlyForSetUp() == null
                        ? Caller.Credential.TOKEN
                        : Caller.Credential.SET_UP_TOKEN,
                    session.expiresAt(),
                    null));
  }

  private Optional<Caller> callerOf(ApiKeys.ApiKey key) {
    Caller.Credential kind =
        key.admin() != null
            ? Caller.Credential.ADMIN_KEY
            : key.mayWrite() ? Caller.Credential.WRITE_KEY : Caller.Credential.READ_KEY;
    Instant validUntil = requireNonNullElse(key.expiresAt(), Instant.MAX);
    var shown = new Caller.Key(key.id(), key.name());
    String maker = key.teamKeyMaker();
    if (maker != null) {
      var seat =
          new Caller.Seat(key.accountId(), key.mayWrite() ? TeamRole.EDITOR : TeamRole.VIEWER);
      return Optional.of(
          new Caller(key.accountId(), maker, Role.USER, 0, kind, validUntil, shown, seat, false));
    }
    return enabled(key.accountKey(), key.accountId())
        .filter(
            account ->
                account.keysLapseAt() == null || account.keysLapseAt().isAfter(Instant.now()))
        .map(account -> caller(account, kind, validUntil, shown));
  }

  private Optional<Account> enabled(String key, ObjectId id) {
    return accounts
        .findByIdOptional(key)
        .filter(account -> account.id().equals(id) && !account.disabled());
  }

  private static Caller caller(
      Account account, Caller.Credential credential, Instant validUntil, Caller.@Nullable Key key) {
    return new Caller(
        account.id(),
        account.username(),
        account.role(),
        account.generation(),
        credential,
        validUntil,
        key,
        null,
        account.areLinksBlocked());
  }

  private static boolean isValid(Caller caller) {
    return caller.validUntil().isAfter(Instant.now())
        && caller.credential() != Caller.Credential.SET_UP_TOKEN;
  }
}
