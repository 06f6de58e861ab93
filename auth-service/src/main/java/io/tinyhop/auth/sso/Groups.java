package io.tinyhop.auth.sso;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.auth.accounts.AccountChanges;
import io.tinyhop.auth.accounts.Admission;
import io.tinyhop.auth.accounts.ProviderSettings;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Role;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.Roster;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Gives an account the role and the teams that its groups call for, and takes away the rest. */
@Singleton
class Groups {
  private final ProviderSettings settings;
  private final Admission admission;
  private final SignInCheck signIns;
  private final AccountChanges changes;
  private final Accounts accounts;
  private final Teams teams;
  private final Memberships memberships;
  private final Roster roster;
  private final Transactions transactions;
  private final AuditLog audit;

  Groups(
      ProviderSettings settings,
      Admission admission,
      SignInCheck signIns,
      AccountChanges changes,
      Accounts accounts,
      Teams teams,
      Memberships memberships,
      Roster roster,
      Transactions transactions,
      AuditLog audit) {
    this.settings = settings;
    this.admission = admission;
    this.signIns = signIns;
    this.changes = changes;
    this.accounts = accounts;
    this.teams = teams;
    this.memberships = memberships;
    this.roster = roster;
    this.transactions = transactions;
    this.audit = audit;
  }

  boolean mayEnter(Person person) {
    return admission.requiredGroup().map(person.groups()::contains).orElse(true);
  }

  /**
   * Whether one of their groups has been given a meaning here, which is as good as an invitation.
   */
  boolean expects(Person person) {
    return settings.adminGroup().filter(person.groups()::contains).isPresent()
        || !teams.tiedTo(person.groups()).isEmpty();
  }

  /** For someone who may no longer enter, but may still hold a session or a key. */
  Account strip(Account account) {
    return apply(account, Set.of());
  }

  Account apply(Account account, Set<String> groups) {
    Map<ObjectId, TeamRole> due =
        teams.tiedTo(groups).stream()
            .collect(Collectors.toMap(Teams.Team::id, team -> requireNonNull(team.tie()).role()));
    transactions.run(
        AccountChanges.DEADLINE,
        transaction -> settleTeams(transaction, account, new HashMap<>(due)));
    Role role =
        settings
            .adminGroup()
            .filter(_ -> !signIns.isFirstAdmin(account.username()))
            .map(group -> groups.contains(group) ? Role.ADMIN : Role.USER)
            .orElse(account.role());
    return role == account.role() ? account : changes.setRole(account, role);
  }

  /** A place that was given by hand is left as it is. */
  private Account settleTeams(
      ClientSession transaction, Account account, Map<ObjectId, TeamRole> due) {
    for (Memberships.Membership member : memberships.ofAccount(transaction, account.id())) {
      TeamRole role = due.remove(member.team());
      if (member.byGroup() && role != member.role()) {
        settle(
            transaction,
            account,
            member.team(),
            role,
            role == null ? Action.MEMBER_REMOVED : Action.MEMBER_UPDATED);
      }
    }
    due.forEach((team, role) -> settle(transaction, account, team, role, Action.MEMBER_ADDED));
    return account;
  }

  private void settle(
      ClientSession transaction,
      Account account,
      ObjectId team,
      @Nullable TeamRole role,
      Action action) {
    Teams.Team held = teams.hold(transaction, team).orElse(null);
    Optional<Memberships.Membership> before = memberships.of(transaction, team, account.id());
    if (held == null
        || (before.filter(member -> memberships.isOnlyOwner(transaction, member)).isPresent()
            && !passToAnAdmin(transaction, held, account))) {
      return;
    } else if (role == null) {
      before.ifPresent(member -> roster.remove(transaction, held, member));
    } else {
      roster.put(transaction, held, Memberships.Membership.of(team, account.id(), role, true));
    }
    audit.record(
        transaction,
        Author.of(account),
        team,
        action.on(
            account.username(),
            (role == null ? "" : "as " + role.label() + ", ") + "by their groups"));
  }

  /**
   * The provider cannot be refused, and a team must keep an owner. With no admin, the old one
   * stays.
   */
  private boolean passToAnAdmin(ClientSession transaction, Teams.Team team, Account lastOwner) {
    Optional<Account> admin =
        accounts
            .firstAdminBut(transaction, lastOwner.id())
            .filter(found -> accounts.hold(transaction, found));
    admin.ifPresent(
        heir -> {
          roster.put(
              transaction,
              team,
              Memberships.Membership.of(team.id(), heir.id(), TeamRole.OWNER, false));
          audit.record(
              transaction,
              Author.of(lastOwner),
              team.id(),
              Action.MEMBER_ADDED.on(
                  heir.username(), "as owner, since the last one has left its group"));
        });
    return admin.isPresent();
  }
}
