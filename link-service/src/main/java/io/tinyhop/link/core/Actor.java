package io.tinyhop.link.core;

import io.tinyhop.identity.Caller;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.service.problems.ProblemType;
import org.bson.types.ObjectId;

/** Who acts, and on whose links. */
public record Actor(Caller caller, ObjectId owner) {
  /** A caller acts for their own account, unless they have taken a seat in a team. */
  public static Actor of(Caller caller) {
    return new Actor(caller, caller.owner());
  }

  public void requireWriter() {
    if (caller.credential() == Caller.Credential.READ_KEY) {
      throw ProblemType.FORBIDDEN.because("This API key may only read.");
    } else if (caller.seat() != null && !caller.seat().role().includes(TeamRole.EDITOR)) {
      throw ProblemType.FORBIDDEN.because("A team's viewer may only read.");
    }
  }

  /** In a team too, or making one would be a way round the block. */
  public void requireLinkWriter() {
    requireWriter();
    if (caller.linksBlocked()) {
      throw ProblemType.FORBIDDEN.because(
          "An admin has blocked this account's links, so it can make and change none.");
    }
  }

  void requireAdmin() {
    if (!caller.actsAsAdmin()) {
      throw ProblemType.FORBIDDEN.because("Only an admin may do this.");
    }
  }

  /** As a link's history names them. */
  String name() {
    return caller.name();
  }
}
