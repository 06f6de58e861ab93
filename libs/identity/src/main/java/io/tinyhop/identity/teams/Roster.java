package io.tinyhop.identity.teams;

import com.mongodb.client.ClientSession;
import io.tinyhop.events.Grants;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;

/** Changes who is in a team, within a transaction that holds it. A team always keeps an owner. */
@Singleton
public class Roster {
  private final Memberships memberships;
  private final Invitations invitations;
  private final Grants grants;

  Roster(Memberships memberships, Invitations invitations, Grants grants) {
    this.memberships = memberships;
    this.invitations = invitations;
    this.grants = grants;
  }

  public void put(ClientSession transaction, Teams.Team team, Memberships.Membership member) {
    if (member.role() != TeamRole.OWNER) {
      memberships
          .of(transaction, team.id(), member.account())
          .ifPresent(before -> requireAnotherOwner(transaction, team, before));
      invitations.removeSentBy(transaction, team.id(), member.account());
    }
    memberships.put(transaction, member);
  }

  public void remove(ClientSession transaction, Teams.Team team, Memberships.Membership member) {
    requireAnotherOwner(transaction, team, member);
    memberships.remove(transaction, member);
    invitations.removeSentBy(transaction, team.id(), member.account());
    grants.memberLeft(transaction, team.id(), member.account());
  }

  private void requireAnotherOwner(
      ClientSession transaction, Teams.Team team, Memberships.Membership leaving) {
    if (memberships.isOnlyOwner(transaction, leaving)) {
      throw ProblemType.CONFLICT.because(
          "That would leave the team "
              + team.name()
              + " with no owner. Make someone else its owner first, or delete the team.");
    }
  }
}
