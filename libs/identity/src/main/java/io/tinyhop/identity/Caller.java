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
 * @param linksBlocked whether an admin has blocked the account's links
 */
public record Caller(
    ObjectId accountId,
    String username,
    Role role,
    int generation,
    Credential credential,
    Instant validUntil,
    @Nullable Key key,
    @Nullable Seat seat,
    boolean linksBlocked) {

  /** A caller whose account has never had its sessions ended. */
  public Caller(
      ObjectId accountId, String username, Role role, Credential credential, Instant validUntil) {
    this(accountId, username, role, 0, credential, validUntil, null, null, false);
  }

  /** For a password in a call, which counts as a key that writes. */
  public static Caller byPassword(Account account) {
    return new Caller(
        account.id(),
        account.username(),
        Role.USER,
        0,
        Credential.WRITE_KEY,
        Instant.MAX,
        null,
        null,
        account.areLinksBlocked());
  }

  /** What the caller showed. */
  public enum Credential {
    TOKEN,
    /** A token that can only set up the second factor which the account lacks. */
    SET_UP_TOKEN,
    /** A key that writes, and has its owner's rights as an admin while they have them. */
    ADMIN_KEY,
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

  /** An admin's other keys have none of an admin's rights. */
  public boolean actsAsAdmin() {
    return role == Role.ADMIN
        && (credential == Credential.TOKEN || credential == Credential.ADMIN_KEY);
  }

  Caller in(Seat taken) {
    return new Caller(
        accountId, username, role, generation, credential, validUntil, key, taken, linksBlocked);
  }
}
