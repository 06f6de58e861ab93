package io.tinyhop.auth.accounts;

import com.mongodb.client.ClientSession;
import io.tinyhop.api.handover.Farewell;
import io.tinyhop.api.handover.Handovers;
import io.tinyhop.api.handover.Recipient;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.events.Grants;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.ApiKeys;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.DeletedAccounts;
import io.tinyhop.identity.Role;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes, changes and deletes accounts, each in one transaction with what must go along. */
@Singleton
public class AccountChanges {
  public static final Duration DEADLINE = Duration.ofSeconds(5);

  private final Transactions transactions;
  private final Accounts accounts;
  private final ApiKeys keys;
  private final DeletedAccounts deletedAccounts;
  private final TeamExits exits;
  private final Handovers handovers;
  private final Grants grants;
  private final AuditLog audit;

  AccountChanges(
      Transactions transactions,
      Accounts accounts,
      ApiKeys keys,
      DeletedAccounts deletedAccounts,
      TeamExits exits,
      Handovers handovers,
      Grants grants,
      AuditLog audit) {
    this.handovers = handovers;
    this.grants = grants;
    this.transactions = transactions;
    this.accounts = accounts;
    this.keys = keys;
    this.deletedAccounts = deletedAccounts;
    this.exits = exits;
    this.audit = audit;
  }

  public static Problem usernameTaken() {
    return ProblemType.USERNAME_TAKEN.because("Another account has this username.");
  }

  public void add(Author author, Account account) {
    transactions.write(
        DEADLINE,
        transaction -> {
          if (!accounts.add(transaction, account)) {
            throw usernameTaken();
          }
          audit.record(
              transaction,
              author,
              account.id(),
              Action.ACCOUNT_CREATED.on(account.username(), "as " + account.role().label()));
        });
  }

  Account change(
      Account read,
      Accounts.Change change,
      UnaryOperator<Optional<Account.Email>> readdress,
      BiConsumer<ClientSession, Account> alongside) {
    Account.Email email = readdress.apply(Optional.ofNullable(read.email())).orElse(null);
    return transactions.run(
        DEADLINE,
        transaction -> {
          if (!Objects.equals(email, read.email())) {
            accounts.setEmail(transaction, read, email);
            audit.record(
                transaction,
                Author.of(read),
                read.id(),
                Action.ACCOUNT_UPDATED.on(
                    read.username(),
                    email == null
                        ? "no mail address"
                        : email.confirmed() ? "mail address confirmed" : "new mail address"));
          }
          Account changed = changeIn(transaction, Author.of(read), read, change);
          alongside.accept(transaction, changed);
          return changed;
        });
  }

  /** A reset revokes the keys too: whoever had the old password may have made some. */
  Account changeAs(Caller admin, Account read, Accounts.Change change) {
    return transactions.run(
        DEADLINE,
        transaction -> {
          requireAdmin(transaction, admin);
          if (change.passwordHash() != null) {
            keys.revokeAll(transaction, read.id());
          }
          return changeIn(transaction, Author.of(admin), read, change);
        });
  }

  /** As an admin's reset, for someone who has shown that they read the account's mail. */
  void resetPassword(Account read, String hash) {
    transactions.run(
        DEADLINE,
        transaction -> {
          keys.revokeAll(transaction, read.id());
          return changeIn(transaction, Author.of(read), read, Accounts.Change.of(null, hash, null));
        });
  }

  public Account setRole(Account read, Role role) {
    return transactions.run(
        DEADLINE,
        transaction ->
            changeIn(transaction, Author.of(read), read, Accounts.Change.of(null, null, role)));
  }

  public void requireStillSignedIn(ClientSession transaction, Caller caller) {
    if (!accounts.actAsSelf(transaction, caller)) {
      throw ProblemType.UNAUTHENTICATED.because("Your session has just ended. Sign in again.");
    }
  }

  Account delete(Account read, @Nullable Recipient handOverTo) {
    Optional<Handovers.Heir> heir = heirOf(handOverTo, false);
    return transactions.run(
        DEADLINE, transaction -> deleteIn(transaction, Author.of(read), read, heir));
  }

  Account deleteAs(Caller admin, Account read, @Nullable Recipient handOverTo) {
    Optional<Handovers.Heir> heir = heirOf(handOverTo, true);
    return transactions.run(
        DEADLINE,
        transaction -> {
          requireAdmin(transaction, admin);
          return deleteIn(transaction, Author.of(admin), read, heir);
        });
  }

  private Optional<Handovers.Heir> heirOf(@Nullable Recipient named, boolean asAdmin) {
    return Optional.ofNullable(named).map(to -> handovers.heirOf(Farewell.FIELD, to, asAdmin));
  }

  private Account changeIn(
      ClientSession transaction, Author author, Account read, Accounts.Change change) {
    Account changed =
        accounts.change(transaction, read, change).orElseThrow(AccountChanges::overtaken);
    if (changed.disabled()) {
      grants.accountDisabled(transaction, changed.id());
    }
    String differences = differences(read, changed);
    if (!differences.isEmpty()) {
      audit.record(
          transaction, author, read.id(), Action.ACCOUNT_UPDATED.on(read.username(), differences));
    }
    return changed;
  }

  private static String differences(Account before, Account after) {
    return Stream.of(
            before.name().equals(after.name()) ? "" : "new name",
            Objects.equals(before.passwordHash(), after.passwordHash()) ? "" : "new password",
            before.hasSecondFactor() == after.hasSecondFactor() ? "" : "second factor cleared",
            before.areLinksBlocked() == after.areLinksBlocked()
                ? ""
                : after.areLinksBlocked() ? "links blocked" : "links unblocked",
            before.role() == after.role() ? "" : "now " + after.role().label(),
            before.disabled() == after.disabled() ? "" : after.disabled() ? "disabled" : "enabled",
            before.mostTeams() == after.mostTeams()
                ? ""
                : "at most " + after.mostTeams() + " teams")
        .filter(words -> !words.isEmpty())
        .collect(Collectors.joining(", "));
  }

  private Account deleteIn(
      ClientSession transaction, Author author, Account read, Optional<Handovers.Heir> heir) {
    handovers.beforeDeleting(transaction, read.id(), heir);
    deletedAccounts.add(transaction, read.id());
    if (!accounts.remove(transaction, read)) {
      throw overtaken();
    }
    exits.leaveAll(transaction, author, read);
    keys.revokeAll(transaction, read.id());
    audit.record(transaction, author, read.id(), Action.ACCOUNT_DELETED.on(read.username()));
    return read;
  }

  private void requireAdmin(ClientSession transaction, Caller admin) {
    if (!accounts.actAsAdmin(transaction, admin)) {
      throw ProblemType.FORBIDDEN.because("You are no longer an admin.");
    }
  }

  private static Problem overtaken() {
    return ProblemType.CONFLICT.because("The account was changed at the same moment. Try again.");
  }
}
