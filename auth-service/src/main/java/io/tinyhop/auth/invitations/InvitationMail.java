package io.tinyhop.auth.invitations;

import com.mongodb.client.ClientSession;
import io.tinyhop.auth.mail.LetterWriter;
import io.tinyhop.auth.mail.Mails;
import io.tinyhop.auth.mail.Outbox;
import io.tinyhop.auth.mail.Topic;
import io.tinyhop.auth.site.Site;
import io.tinyhop.identity.teams.Invitations;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The mail that carries an invitation's link. */
@Singleton
class InvitationMail implements LetterWriter {
  private static final String INVITATION = "invitation";

  private final Offers offers;
  private final Outbox outbox;
  private final Site site;

  InvitationMail(Offers offers, Outbox outbox, Site site) {
    this.offers = offers;
    this.outbox = outbox;
    this.site = site;
  }

  void post(ClientSession transaction, Invitations.Invitation invitation) {
    if (invitation.email() != null) {
      outbox.add(
          transaction,
          Topic.INVITATION,
          invitation.email(),
          null,
          Map.of(INVITATION, invitation.hash()));
    }
  }

  @Override
  public Set<Topic> topics() {
    return Set.of(Topic.INVITATION);
  }

  @Override
  public Optional<Letter> write(Mails.Mail mail) {
    return offers.withHash(mail.note(INVITATION)).map(this::letterOf);
  }

  private Letter letterOf(Offers.Offer offer) {
    Invitations.Invitation invitation = offer.invitation();
    return new Letter(
        "Join " + offer.team().name() + " on " + site.name(),
        """
        %s invites you to the team %s, as %s.

        Open this link before %s (UTC). It works once.

        %s
        """
            .formatted(
                invitation.sender(),
                offer.team().name(),
                invitation.role().label(),
                LocalDate.ofInstant(invitation.expiresAt(), ZoneOffset.UTC),
                site.pageWith("join", offers.anotherToken(offer))));
  }
}
