package io.tinyhop.auth.accounts;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import io.tinyhop.auth.mail.Outbox;
import io.tinyhop.auth.mail.Topic;
import io.tinyhop.auth.tickets.Tickets;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Passwords;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Confirms mail addresses, and resets passwords through them. */
@Singleton
class Recovery {
  private final Accounts accounts;
  private final AccountChanges changes;
  private final OwnAccount own;
  private final Passwords passwords;
  private final RecoveryMail links;
  private final Outbox outbox;
  private final Transactions transactions;
  private final Limits limits;

  Recovery(
      Accounts accounts,
      AccountChanges changes,
      OwnAccount own,
      Passwords passwords,
      RecoveryMail links,
      Outbox outbox,
      Transactions transactions,
      Limits limits) {
    this.accounts = accounts;
    this.changes = changes;
    this.own = own;
    this.passwords = passwords;
    this.links = links;
    this.outbox = outbox;
    this.transactions = transactions;
    this.limits = limits;
  }

  void admitMailOf(Account account) {
    if (outbox.isSetUp()) {
      limits.take(Limit.MAIL, account.id().toHexString(), 1);
    }
  }

  void askToConfirm(ClientSession transaction, Account account) {
    Account.Email email = account.email();
    if (email != null && !email.confirmed()) {
      outbox.add(
          transaction,
          Topic.EMAIL_CONFIRMATION,
          email.address(),
          Tickets.Holder.of(account),
          Map.of());
    }
  }

  void confirm(String token) {
    changes.change(
        links.holderOf(Tickets.Kind.EMAIL_CONFIRMATION, token),
        Accounts.Change.NONE,
        old -> old.map(email -> Account.Email.of(email.address(), true)),
        (_, _) -> {});
  }

  /** Where no reset is owed, it stores a mail to nobody, so that its time tells nothing. */
  void offerReset(String nameOrAddress) {
    List<Account> owed =
        Stream.concat(
                accounts.named(nameOrAddress).stream(),
                accounts.confirmedAt(nameOrAddress).stream())
            .distinct()
            .filter(account -> own.signsInByPassword(account) && !account.disabled())
            .filter(account -> account.email() != null && account.email().confirmed())
            .toList();
    transactions.write(
        AccountChanges.DEADLINE,
        transaction -> {
          if (owed.isEmpty()) {
            outbox.add(transaction, Topic.PASSWORD_RESET, "", null, Map.of());
          }
          owed.forEach(
              account ->
                  outbox.add(
                      transaction,
                      Topic.PASSWORD_RESET,
                      requireNonNull(account.email()).address(),
                      Tickets.Holder.of(account),
                      Map.of()));
        });
  }

  void reset(String token, String password) {
    String hash = passwords.hash(password);
    changes.resetPassword(links.holderOf(Tickets.Kind.PASSWORD_RESET, token), hash);
  }
}
