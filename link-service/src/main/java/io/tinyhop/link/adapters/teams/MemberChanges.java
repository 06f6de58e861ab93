package io.tinyhop.link.adapters.teams;

import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.Roster;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.bson.types.ObjectId;

/** Changes a team's members, and keeps an owner among them. */
@Singleton
class MemberChanges {
  private final Transactions transactions;
  private final Teams teams;
  private final Memberships memberships;
  private final Roster roster;
  private final Accounts accounts;
  private final RequestAudit audit;
  private final Leftovers leftovers;

  MemberChanges(
      Transactions transactions,
      Teams teams,
      Memberships memberships,
      Roster roster,
      Accounts accounts,
      RequestAudit audit,
      Leftovers leftovers) {
    this.leftovers = leftovers;
    this.transactions = transactions;
    this.teams = teams;
    this.memberships = memberships;
    this.roster = roster;
    this.accounts = accounts;
    this.audit = audit;
  }

  static Problem unknownMember() {
    return ProblemType.NOT_FOUND.because(
        "The team has no member with this username. An invitation adds one.");
  }

  Memberships.Membership put(
      ObjectId id, Account account, TeamRole role, boolean asAdmin, boolean onlyAdds) {
    var wanted = Memberships.Membership.of(id, account.id(), role, false);
    return transactions.run(
        TeamChanges.DEADLINE,
        transaction -> {
          Teams.Team team = teams.hold(transaction, id).orElseThrow(Teams::unknown);
          Optional<Memberships.Membership> before = memberships.of(transaction, id, account.id());
          if ((before.isEmpty() && !asAdmin) || !accounts.hold(transaction, account)) {
            throw unknownMember();
          } else if (onlyAdds && before.isPresent()) {
            throw ProblemType.CHANGED_MEANWHILE.because(
                "They are in the team already, as " + before.get().role().label() + ".");
          } else if (!asAdmin && before.filter(Memberships.Membership::byGroup).isPresent()) {
            throw ProblemType.CONFLICT.because(
                "Their role comes from the team's group. An admin can give them one of their own.");
          }
          roster.put(transaction, team, wanted);
          audit.record(
              transaction,
              id,
              (before.isEmpty() ? Action.MEMBER_ADDED : Action.MEMBER_UPDATED)
                  .on(account.username(), "as " + role.label()));
          return wanted;
        });
  }

  void remove(ObjectId id, Account account) {
    transactions.run(
        TeamChanges.DEADLINE,
        transaction -> {
          Teams.Team team = teams.hold(transaction, id).orElseThrow(Teams::unknown);
          Memberships.Membership member =
              memberships
                  .of(transaction, id, account.id())
                  .orElseThrow(MemberChanges::unknownMember);
          roster.remove(transaction, team, member);
          audit.record(
              transaction,
              id,
              Action.MEMBER_REMOVED.on(account.username(), leftovers.of(id, account)));
          return member;
        });
  }
}
