package io.tinyhop.auth.invitations;

import io.tinyhop.auth.accounts.Admission;
import io.tinyhop.auth.tickets.Tickets;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Role;
import io.tinyhop.identity.Secrets;
import io.tinyhop.identity.teams.Invitations;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import org.bson.types.ObjectId;

/** Finds what an invitation is worth, which is only what its sender could do now. */
@Singleton
public class Offers {
  private static final String INVITATION = "invitation";

  /** An invitation that still holds, and whether it may make an account. */
  record Offer(Invitations.Invitation invitation, Teams.Team team, boolean admitsNewcomer) {}

  private final Invitations invitations;
  private final Teams teams;
  private final Memberships memberships;
  private final Accounts accounts;
  private final Admission admission;
  private final Tickets tickets;

  Offers(
      Invitations invitations,
      Teams teams,
      Memberships memberships,
      Accounts accounts,
      Admission admission,
      Tickets tickets) {
    this.invitations = invitations;
    this.teams = teams;
    this.memberships = memberships;
    this.accounts = accounts;
    this.admission = admission;
    this.tickets = tickets;
  }

  /** An invitation that may make an account for someone with this link or this proven address. */
  public Optional<Invitations.Invitation> admitting(
      Optional<String> token, Optional<String> address) {
    return token
        .flatMap(this::withToken)
        .filter(Offer::admitsNewcomer)
        .or(
            () ->
                address.flatMap(
                    proven ->
                        invitations.firstTo(
                            proven, found -> of(found).filter(Offer::admitsNewcomer))))
        .map(Offer::invitation);
  }

  /** The token is the one that its sender was given, or one from {@link #anotherToken}. */
  Optional<Offer> withToken(String token) {
    return withHash(Secrets.hash(token))
        .or(
            () ->
                tickets
                    .read(Tickets.Kind.INVITATION, token)
                    .map(ticket -> ticket.notes().get(INVITATION))
                    .flatMap(this::withHash));
  }

  /** For a mail, which is written when the first token is no longer known. */
  String anotherToken(Offer offer) {
    return tickets.issue(
        Tickets.Kind.INVITATION, null, Map.of(INVITATION, offer.invitation().hash()));
  }

  Optional<Offer> withHash(String hash) {
    return invitations.withHash(hash).flatMap(this::of);
  }

  static Problem spent() {
    return ProblemType.NOT_FOUND.because(
        "This invitation has been used, was revoked, or has expired. Ask for a new one.");
  }

  private Optional<Offer> of(Invitations.Invitation invitation) {
    return accounts
        .named(invitation.sender(), invitation.senderId())
        .filter(sender -> !sender.disabled() && mayInvite(sender, invitation.team()))
        .flatMap(
            sender ->
                teams
                    .findByIdOptional(invitation.team())
                    .map(
                        team ->
                            new Offer(
                                invitation,
                                team,
                                invitation.newcomer() == null
                                    && admission.letsInviteNewcomers(sender))));
  }

  private boolean mayInvite(Account account, ObjectId team) {
    return account.role() == Role.ADMIN
        || memberships
            .of(team, account.id())
            .filter(member -> member.role() == TeamRole.OWNER)
            .isPresent();
  }
}
