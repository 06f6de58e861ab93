package io.tinyhop.link.adapters.teams;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.api.RequestAudit;
import io.tinyhop.api.handover.Farewell;
import io.tinyhop.api.handover.Handovers;
import io.tinyhop.api.handover.Recipient;
import io.tinyhop.audit.Action;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.ApiKeys;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.DeletedAccounts;
import io.tinyhop.identity.teams.Invitations;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.link.core.LinkLookups;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Makes, changes and deletes teams, each in one transaction with its audit entry. */
@Singleton
class TeamChanges {
  static final Duration DEADLINE = Duration.ofSeconds(5);

  private final Transactions transactions;
  private final Teams teams;
  private final Memberships memberships;
  private final Invitations invitations;
  private final Handovers handovers;

  private final Accounts accounts;
  private final ApiKeys keys;
  private final DeletedAccounts deletedOwners;
  private final LinkLookups links;
  private final RequestAudit audit;

  TeamChanges(
      Transactions transactions,
      Teams teams,
      Memberships memberships,
      Invitations invitations,
      Handovers handovers,
      Accounts accounts,
      ApiKeys keys,
      DeletedAccounts deletedOwners,
      LinkLookups links,
      RequestAudit audit) {
    this.transactions = transactions;
    this.teams = teams;
    this.memberships = memberships;
    this.invitations = invitations;
    this.handovers = handovers;
    this.accounts = accounts;
    this.keys = keys;
    this.deletedOwners = deletedOwners;
    this.links = links;
    this.audit = audit;
  }

  Teams.Team create(Caller maker, String name) {
    var team = new Teams.Team(new ObjectId(), name, maker.accountId(), null);
    int most = accounts.named(maker.username()).map(Account::mostTeams).orElse(0);
    return transactions.run(
        DEADLINE,
        transaction -> {
          if (!accounts.actAsSelf(transaction, maker)) {
            throw ProblemType.UNAUTHENTICATED.because(
                "Your session has just ended. Sign in again.");
          } else if (!teams.addWithin(transaction, most, team)) {
            throw ProblemType.CONFLICT.because(
                "Your account may make " + most + " teams. Delete one, or ask an admin for more.");
          }
          memberships.put(
              transaction,
              Memberships.Membership.of(team.id(), maker.accountId(), TeamRole.OWNER, false));
          audit.record(transaction, team.id(), Action.TEAM_CREATED.on(name));
          return team;
        });
  }

  /** Changes the name, the tie, or both. */
  Teams.Team change(ObjectId id, @Nullable String name, UnaryOperator<Optional<Teams.Tie>> retie) {
    return transactions.run(
        DEADLINE,
        transaction -> {
          Teams.Team before = teams.hold(transaction, id).orElseThrow(Teams::unknown);
          var after =
              new Teams.Team(
                  id,
                  requireNonNullElse(name, before.name()),
                  before.madeBy(),
                  retie.apply(Optional.ofNullable(before.tie())).orElse(null));
          if (!after.name().equals(before.name())) {
            teams.rename(transaction, id, after.name());
            audit.record(
                transaction,
                id,
                Action.TEAM_UPDATED.on(after.name(), "renamed from " + before.name()));
          }
          Teams.Tie tie = after.tie();
          if (!Objects.equals(tie, before.tie())) {
            teams.tie(transaction, id, tie);
            audit.record(
                transaction,
                id,
                Action.TEAM_UPDATED.on(
                    after.name(),
                    tie == null
                        ? "tied to no group"
                        : "the group " + tie.group() + " joins as " + tie.role().label()));
          }
          return after;
        });
  }

  void delete(ObjectId id, @Nullable Recipient handOverTo, boolean asAdmin) {
    Optional<Handovers.Heir> heir =
        Optional.ofNullable(handOverTo)
            .map(named -> handovers.heirOf(Farewell.FIELD, named, asAdmin));
    transactions.run(
        DEADLINE,
        transaction -> {
          Teams.Team team = teams.hold(transaction, id).orElseThrow(Teams::unknown);
          handovers.beforeDeleting(transaction, id, heir);
          if (heir.isEmpty() && links.anyOwnedBy(id)) {
            throw ProblemType.CONFLICT.because(
                "The team still has links. Hand them over, or delete them, first.");
          }
          teams.remove(transaction, id);
          memberships.removeAllIn(transaction, id);
          invitations.removeAllTo(transaction, id);
          keys.revokeAll(transaction, id);
          deletedOwners.add(transaction, id);
          audit.record(transaction, id, Action.TEAM_DELETED.on(team.name()));
          return team;
        });
  }
}
