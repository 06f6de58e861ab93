package io.tinyhop.auth.accounts;

import com.mongodb.client.ClientSession;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.Roster;
import io.tinyhop.identity.teams.Teams;
import jakarta.inject.Singleton;

/** Takes an account that is being deleted out of its teams, unless that would harm them. */
@Singleton
class TeamExits {
  private final Teams teams;
  private final Memberships memberships;
  private final Roster roster;

  private final AuditLog audit;

  TeamExits(Teams teams, Memberships memberships, Roster roster, AuditLog audit) {
    this.teams = teams;
    this.memberships = memberships;
    this.roster = roster;

    this.audit = audit;
  }

  void leaveAll(ClientSession transaction, Author author, Account account) {

    for (Memberships.Membership member : memberships.ofAccount(transaction, account.id())) {
      teams
          .hold(transaction, member.team())
          .ifPresent(team -> roster.remove(transaction, team, member));
      audit.record(
          transaction,
          author,
          member.team(),
          Action.MEMBER_REMOVED.on(account.username(), "the account was deleted"));
    }
  }
}
