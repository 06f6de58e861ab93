package io.tinyhop.identity;

import com.mongodb.client.ClientSession;
import io.tinyhop.events.Maker;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.time.Instant;

/** Lets a caller set up what will go on without them, such as a webhook. */
@Singleton
public class Makers {
  private final Accounts accounts;
  private final Teams teams;
  private final Memberships memberships;
  private final ApiKeys keys;

  Makers(Accounts accounts, Teams teams, Memberships memberships, ApiKeys keys) {
    this.accounts = accounts;
    this.teams = teams;
    this.memberships = memberships;
    this.keys = keys;
  }

  /**
   * Throws if their access has ended, which a request can take five seconds to learn. It writes to
   * all that the access rests on, so an ending commits wholly before the transaction or after it,
   * and so does the owner's next such transaction.
   */
  public Maker hold(ClientSession transaction, Caller caller) {
    Caller.Key key = caller.key();
    if ((key != null && !keys.hold(transaction, caller.accountId(), key.id()))
        || (!caller.isTeamKey() && !accounts.actAsSelf(transaction, caller))) {
      throw ProblemType.UNAUTHENTICATED.because("Your access has just ended.");
    } else if (caller.seat() != null && !isSeated(transaction, caller)) {
      throw Teams.unknown();
    }
    return new Maker(
        caller.name(),
        caller.isTeamKey() ? null : caller.accountId(),
        key == null ? null : key.id(),
        key == null || caller.validUntil().equals(Instant.MAX) ? null : caller.validUntil());
  }

  private boolean isSeated(ClientSession transaction, Caller caller) {
    return teams.hold(transaction, caller.owner()).isPresent()
        && (caller.isTeamKey()
            || memberships.of(transaction, caller.owner(), caller.accountId()).isPresent());
  }
}
