package io.tinyhop.auth.accounts;

import static java.util.Objects.requireNonNull;

import io.tinyhop.auth.mail.LetterWriter;
import io.tinyhop.auth.mail.Mails;
import io.tinyhop.auth.mail.Topic;
import io.tinyhop.auth.site.Site;
import io.tinyhop.auth.tickets.Tickets;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The mails whose links open an account. Each holds only while the account has its address. */
@Singleton
class RecoveryMail implements LetterWriter {
  private static final String ADDRESS = "address";

  private final Accounts accounts;
  private final Tickets tickets;
  private final Site site;

  RecoveryMail(Accounts accounts, Tickets tickets, Site site) {
    this.accounts = accounts;
    this.tickets = tickets;
    this.site = site;
  }

  @Override
  public Set<Topic> topics() {
    return Set.of(Topic.EMAIL_CONFIRMATION, Topic.PASSWORD_RESET);
  }

  @Override
  public Optional<Letter> write(Mails.Mail mail) {
    return reachedAt(mail.holder(), mail.to())
        .map(
            account ->
                mail.topic() == Topic.PASSWORD_RESET
                    ? reset(account, mail)
                    : confirmation(account, mail));
  }

  /** Spends the link. */
  Account holderOf(Tickets.Kind kind, String token) {
    return tickets
        .redeem(kind, token)
        .flatMap(ticket -> reachedAt(ticket.holder(), requireNonNull(ticket.notes().get(ADDRESS))))
        .orElseThrow(
            () ->
                ProblemType.NOT_FOUND.because(
                    "This link has been used, or has expired. Ask for a new one."));
  }

  private Letter confirmation(Account account, Mails.Mail mail) {
    String name = site.name();
    return new Letter(
        "Confirm your address for " + name,
        """
        The %s account %s gave this as its address. If it is yours, open this link within a day:

        %s

        If it is not, you need do nothing.
        """
            .formatted(
                name, account.username(), link("confirm", Tickets.Kind.EMAIL_CONFIRMATION, mail)));
  }

  private Letter reset(Account account, Mails.Mail mail) {
    String name = site.name();
    return new Letter(
        "Reset your " + name + " password",
        """
        Someone asked for a new password for the %s account %s. To choose one, open this link within an hour:

        %s

        If it was not you, you need do nothing: your password stays as it is.
        """
            .formatted(name, account.username(), link("reset", Tickets.Kind.PASSWORD_RESET, mail)));
  }

  private String link(String page, Tickets.Kind kind, Mails.Mail mail) {
    return site.pageWith(page, tickets.issue(kind, mail.holder(), Map.of(ADDRESS, mail.to())));
  }

  private Optional<Account> reachedAt(Tickets.@Nullable Holder holder, String address) {
    return Optional.ofNullable(holder)
        .flatMap(known -> known.in(accounts))
        .filter(account -> account.email() != null && account.email().address().equals(address));
  }
}
