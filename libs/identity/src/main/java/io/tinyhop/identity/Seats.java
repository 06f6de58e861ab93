package io.tinyhop.identity;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import org.bson.types.ObjectId;

/** Finds a caller's role in a team. One that suffices is kept for five seconds, as a caller is. */
@Singleton
public class Seats {
  private record Place(ObjectId team, ObjectId account) {}

  private final Memberships memberships;
  private final Teams teams;
  private final Cache<Place, TeamRole> recent =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(Duration.ofSeconds(5)).build();

  Seats(Memberships memberships, Teams teams) {
    this.memberships = memberships;
    this.teams = teams;
  }

  /** The caller, acting for the team. Blocks, and throws the problem for anyone who may not. */
  public Caller take(Caller caller, ObjectId team, TeamRole needed) {
    return caller.in(new Caller.Seat(team, checked(roleOf(caller, team, needed), needed)));
  }

  /** As {@link #take}, for what must not be done even a moment after a member was removed. */
  public Caller takeAfresh(Caller caller, ObjectId team, TeamRole needed) {
    recent.invalidate(new Place(team, caller.accountId()));
    return take(caller, team, needed);
  }

  /** For the team itself and its members, which an admin looks after too. */
  public Teams.Team manage(Caller caller, String id, TeamRole needed) {
    Teams.Team team = teams.findByIdOptional(Teams.idOf(id)).orElseThrow(Teams::unknown);
    if (!caller.actsAsAdmin()) {
      takeAfresh(caller, team.id(), needed);
    }
    return team;
  }

  public boolean isMember(Caller caller, ObjectId team) {
    return roleOf(caller, team, TeamRole.VIEWER).isPresent();
  }

  /** A role that falls short is read again, so that joining and a promotion count at once. */
  private Optional<TeamRole> roleOf(Caller caller, ObjectId team, TeamRole needed) {
    if (caller.isTeamKey()) {
      return Optional.ofNullable(caller.seat())
          .filter(own -> own.team().equals(team))
          .map(Caller.Seat::role);
    }
    Place place = new Place(team, caller.accountId());
    TeamRole known = recent.getIfPresent(place);
    if (known != null && known.includes(needed)) {
      return Optional.of(known);
    }
    Optional<TeamRole> role =
        memberships.of(team, caller.accountId()).map(Memberships.Membership::role);
    role.ifPresent(found -> recent.put(place, found));
    return role;
  }

  private static TeamRole checked(Optional<TeamRole> held, TeamRole needed) {
    TeamRole role = held.orElseThrow(Teams::unknown);
    if (!role.includes(needed)) {
      throw ProblemType.FORBIDDEN.because(
          "Only the team's %ss may do this, and your role is %s."
              .formatted(needed == TeamRole.OWNER ? "owner" : "owners and editor", role.label()));
    }
    return role;
  }
}
