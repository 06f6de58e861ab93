package io.tinyhop.link.core;

import io.tinyhop.links.Link;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import org.bson.types.ObjectId;

/** Why a code cannot be had, and what its claimant can do. A visit to it would tell as much. */
public enum TakenBy {
  OWN_LINK("one of your own links. Edit that link, or choose another"),
  OWN_BLOCKED_LINK("a link of yours that an admin has blocked. Ask an admin, or choose another"),
  OTHERS_LINK("someone else's link. Choose another, or use another domain"),
  OTHERS_DELETED_LINK(
      "a link that someone else deleted, and is held for a while so that its visitors do not land elsewhere. Choose another"),
  SHORTER_CODE(
      "someone else's link without the signs at its end, which would lose visits to it. Choose another"),
  GO_LINK(
      "someone else's link that forwards every path under it, which would lose visits to it. Choose another"),
  EARLIER_ROW("an earlier row of this file that leads elsewhere. Give one of the two another");

  private final String explanation;

  TakenBy(String explanation) {
    this.explanation = explanation;
  }

  public static TakenBy of(boolean isOwn, boolean deleted, boolean blocked) {
    if (isOwn) {
      return blocked ? OWN_BLOCKED_LINK : OWN_LINK;
    }
    return deleted ? OTHERS_DELETED_LINK : OTHERS_LINK;
  }

  static TakenBy of(Link holder, ObjectId claimant) {
    return of(holder.owner().equals(claimant), holder.deleted(), holder.blocked());
  }

  /** A sentence about a subject such as "This alias". */
  public String about(String subject) {
    return subject + " is taken by " + explanation + ".";
  }

  Problem refusal() {
    return ProblemType.ALIAS_TAKEN.because(about("This alias"));
  }
}
