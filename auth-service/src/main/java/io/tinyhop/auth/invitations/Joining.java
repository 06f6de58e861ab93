package io.tinyhop.auth.invitations;

import com.mongodb.client.ClientSession;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.auth.accounts.AccountChanges;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.teams.Invitations;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.Roster;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.TeamView;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.bson.types.ObjectId;

/** Turns an invitation into a membership, and if need be an account, all or nothing. */
@Singleton
class Joining {

  private final Invitations invitations;
  private final Teams teams;
  private final Memberships memberships;
  private final Roster roster;
  private final Accounts accounts;
  private final AccountChanges changes;

  private final Transactions transactions;
  private final AuditLog audit;

  Joining(
      Invitations invitations,
      Teams teams,
      Memberships memberships,
      Roster roster,
      Accounts accounts,
      AccountChanges changes,
      Transactions transactions,
      AuditLog audit) {
    this.invitations = invitations;
    this.teams = teams;
    this.memberships = memberships;
    this.roster = roster;
    this.accounts = accounts;
    this.changes = changes;

    this.transactions = transactions;
    this.audit = audit;
  }

  /** A member who has the role already, such as the sender trying the link, leaves it unused. */
  TeamView join(Offers.Offer offer, Caller caller) {
    Optional<TeamRole> held =
        memberships
            .of(offer.team().id(), caller.accountId())
            .map(Memberships.Membership::role)
            .filter(role -> role.includes(offer.invitation().role()));
    return held.map(role -> TeamView.of(offer.team(), role))
        .orElseGet(
            () ->
                transactions.run(
                    AccountChanges.DEADLINE,
                    transaction -> {
                      changes.requireStillSignedIn(transaction, caller);
                      return admit(transaction, offer, Author.of(caller), caller.accountId());
                    }));
  }

  TeamView joinAsNew(Offers.Offer offer, Account account) {
    return transactions.run(
        AccountChanges.DEADLINE,
        transaction -> {
          if (!invitations.setNewcomer(transaction, offer.invitation(), account.id())) {
            throw Offers.spent();
          } else if (!accounts.add(transaction, account)) {
            throw AccountChanges.usernameTaken();
          }
          audit.record(
              transaction,
              Author.of(account),
              account.id(),
              Action.ACCOUNT_CREATED.on(
                  account.username(), "invited by " + offer.invitation().sender()));
          return admit(transaction, offer, Author.of(account), account.id());
        });
  }

  private TeamView admit(
      ClientSession transaction, Offers.Offer offer, Author joiner, ObjectId account) {
    Invitations.Invitation invitation = offer.invitation();
    if (teams.hold(transaction, invitation.team()).isEmpty()
        || !invitations.remove(transaction, invitation.team(), invitation.id())) {
      throw Offers.spent();
    }
    roster.put(
        transaction,
        offer.team(),
        Memberships.Membership.of(invitation.team(), account, invitation.role(), false));
    audit.record(
        transaction,
        joiner,
        invitation.team(),
        Action.MEMBER_ADDED.on(
            joiner.username(),
            "as " + invitation.role().label() + ", invited by " + invitation.sender()));
    return TeamView.of(offer.team(), invitation.role());
  }
}
