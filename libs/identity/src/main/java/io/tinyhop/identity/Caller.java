package io.tinyhop.identity;

import static java.util.Objects.requireNonNull;

import io.tinyhop.identity.teams.TeamRole;
import java.time.Instant;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Whose credential a request carries.
 *
 * @param accountId for a team's key, which is nobody's account, the team's id
 * @param username for a team's key, that of whoever made it
 * @param generation the account's, when the credential was checked
 * @param seat the team that the request acts for, if any
 */
public record Caller(
    ObjectId accountId,
    String username,
    Role role,
    int generation,
    Credential credential,
    Instant validUntil,
    @Nullable Key key,
    @Nullable Seat seat) {

  /** A caller whose account has never had its sessions ended. */
  public Caller(
      ObjectId accountId, String username, Role role, Credential credential, Instant validUntil) {
    this(accountId, username, role, 0, credential, validUntil, null, null);
  }

  /** What the caller showed. */
  public enum Credential {
    TOKEN,
    WRITE_KEY,
    READ_KEY
  }

  /** The API key that was shown. */
  public record Key(ObjectId id, String name) {}

  /** A role in a team. */
  public record Seat(ObjectId team, TeamRole role) {}

  /** Whose links the request is about. */
  public ObjectId owner() {
    return seat == null ? accountId : seat.team();
  }

  public boolean isTeamKey() {
    return seat != null && seat.team().equals(accountId);
  }

  /** As a history or a list names them. A team's key outlives whoever made it. */
  public String name() {
    return isTeamKey() ? requireNonNull(key).name() + " (team key)" : username;
  }

  /** An admin's key has none of an admin's rights. */
  public boolean actsAsAdmin() {
    return role == Role.ADMIN && credential == Credential.TOKEN;
  }

  Caller in(Seat taken) {
    return new Caller(accountId, username, role, generation, credential, validUntil, key, taken);
  }
}
