package io.tinyhop.link.adapters.teams;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.tinyhop.api.Page;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.TeamView;
import io.tinyhop.identity.teams.Teams;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.types.ObjectId;

/** Teams and members, in the API's form. */
@Singleton
class TeamViews {
  record MemberView(String username, String name, String role, boolean byGroup) {
    static MemberView of(Account account, Memberships.Membership member) {
      return new MemberView(
          account.username(), account.name(), member.role().label(), member.byGroup());
    }
  }

  private final Teams teams;
  private final Memberships memberships;
  private final Accounts accounts;

  TeamViews(Teams teams, Memberships memberships, Accounts accounts) {
    this.teams = teams;
    this.memberships = memberships;
    this.accounts = accounts;
  }

  TeamView of(Teams.Team team, Caller caller) {
    return TeamView.of(
        team,
        caller.isTeamKey()
            ? requireNonNull(caller.seat()).role()
            : memberships
                .of(team.id(), caller.accountId())
                .map(Memberships.Membership::role)
                .orElse(null));
  }

  Page<TeamView> teamsOf(Caller caller, Optional<ObjectId> after, int size) {
    if (caller.isTeamKey()) {
      return new Page<>(
          teams.findByIdOptional(caller.owner()).map(team -> of(team, caller)).stream().toList(),
          null);
    }
    return Page.of(
            memberships.ofAccount(caller.accountId(), after, size + 1),
            size,
            member -> member.team().toHexString())
        .as(
            found -> {
              Map<ObjectId, Teams.Team> byId =
                  teams.withIds(found.stream().map(Memberships.Membership::team).toList());
              return found.stream()
                  .flatMap(
                      member ->
                          Stream.ofNullable(byId.get(member.team()))
                              .map(team -> TeamView.of(team, member.role())))
                  .toList();
            });
  }

  Page<TeamView> all(Caller admin, Optional<ObjectId> after, int size) {
    Map<ObjectId, TeamRole> roles =
        memberships.ofAccount(admin.accountId(), after, size).stream()
            .collect(Collectors.toMap(Memberships.Membership::team, Memberships.Membership::role));
    return Page.of(teams.page(after, size + 1), size, team -> team.id().toHexString())
        .as(found -> found.stream().map(team -> TeamView.of(team, roles.get(team.id()))).toList());
  }

  Page<MemberView> membersOf(ObjectId team, Optional<ObjectId> after, int size) {
    return Page.of(
            memberships.inTeam(team, after, size + 1),
            size,
            member -> member.account().toHexString())
        .as(
            found -> {
              Map<ObjectId, Account> byId =
                  Maps.uniqueIndex(
                      accounts.withIds(
                          found.stream().map(Memberships.Membership::account).toList()),
                      Account::id);
              return found.stream()
                  .flatMap(
                      member ->
                          Stream.ofNullable(byId.get(member.account()))
                              .map(account -> MemberView.of(account, member)))
                  .toList();
            });
  }
}
