package io.tinyhop.auth.sso;

import com.mongodb.client.ClientSession;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.auth.accounts.AccountChanges;
import io.tinyhop.auth.accounts.Admission;
import io.tinyhop.auth.accounts.ProviderSettings;
import io.tinyhop.auth.invitations.Offers;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Role;
import io.tinyhop.identity.teams.Invitations;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Finds or makes a person's account. A matching name or address never opens someone else's. */
@Singleton
class People {
  private final OutsideIdentities identities;
  private final Accounts accounts;

  private final Admission admission;
  private final SignInCheck signIns;
  private final Offers offers;
  private final Invitations invitations;
  private final Groups groups;
  private final Transactions transactions;
  private final AuditLog audit;
  private final ProviderSettings settings;

  People(
      OutsideIdentities identities,
      Accounts accounts,
      Admission admission,
      SignInCheck signIns,
      Offers offers,
      Invitations invitations,
      Groups groups,
      Transactions transactions,
      AuditLog audit,
      ProviderSettings settings) {
    this.settings = settings;
    this.identities = identities;
    this.accounts = accounts;
    this.admission = admission;
    this.signIns = signIns;
    this.offers = offers;
    this.invitations = invitations;
    this.groups = groups;
    this.transactions = transactions;
    this.audit = audit;
  }

  /**
   * The person's account, with their groups applied.
   *
   * @param connecting the account of someone who was signed in, and asked to tie the two
   * @param token of the invitation that their browser has opened
   */
  Account accountOf(Person person, Optional<Account> connecting, Optional<String> token) {
    Optional<OutsideIdentities.OutsideIdentity> read =
        identities.findByIdOptional(person.identity());
    Optional<Account> known =
        read.flatMap(identity -> accounts.named(identity.username(), identity.account()))
            .filter(account -> person.identity().equals(account.outsideIdentity()));
    if (known.isPresent()
        && connecting.filter(own -> !own.id().equals(known.get().id())).isPresent()) {
      throw Refusal.CONNECTED_ELSEWHERE.raised();
    } else if (!person.areGroupsKnown() && admission.requiredGroup().isPresent()) {
      throw Refusal.GROUPS_LEFT_OUT.raised();
    } else if (!groups.mayEnter(person)) {
      known.ifPresent(account -> refuse(groups.strip(account), "not in the required group"));
      throw Refusal.NOT_IN_GROUP.raised();
    } else if (known.filter(Account::disabled).isPresent()) {
      refuse(known.get(), "disabled account");
      throw Refusal.DISABLED.raised();
    }
    Account account =
        known.orElseGet(
            () ->
                connecting
                    .map(own -> connect(person, read, own))
                    .orElseGet(() -> create(person, read, token)));
    return person.areGroupsKnown() ? groups.apply(account, person.groups()) : account;
  }

  private Account connect(
      Person person, Optional<OutsideIdentities.OutsideIdentity> read, Account account) {
    return transactions.run(
        AccountChanges.DEADLINE,
        transaction -> tie(transaction, person, read, account, Action.ACCOUNT_UPDATED));
  }

  /** Empty for someone who needs none. Throws for someone who needs one and has none. */
  private Optional<Invitations.Invitation> invitationOf(Person person, Optional<String> token) {
    if (admission.trustsTheProvider() || groups.expects(person)) {
      return Optional.empty();
    }
    Optional<String> proven =
        person.email().filter(Account.Email::confirmed).map(Account.Email::address);
    return Optional.of(offers.admitting(token, proven).orElseThrow(Refusal.NOT_INVITED::raised));
  }

  private Account create(
      Person person, Optional<OutsideIdentities.OutsideIdentity> read, Optional<String> token) {
    // First, so that a stranger does not learn which names are taken.
    Optional<Invitations.Invitation> invitation = invitationOf(person, token);
    if (signIns.isFirstAdmin(person.username())
        || person.email().filter(email -> accounts.anyHasAddress(email.address())).isPresent()) {
      throw Refusal.NAME_TAKEN.raised();
    }
    Account account = Account.create(person.username(), person.name(), null, Role.USER);
    return transactions.run(
        AccountChanges.DEADLINE,
        transaction -> {
          if (invitation.isPresent()
              && !invitations.setNewcomer(transaction, invitation.get(), account.id())) {
            throw Refusal.NOT_INVITED.raised();
          } else if (!accounts.add(transaction, account)) {
            throw Refusal.NAME_TAKEN.raised();
          }
          accounts.setEmail(transaction, account, person.email().orElse(null));
          return tie(transaction, person, read, account, Action.ACCOUNT_CREATED);
        });
  }

  private Account tie(
      ClientSession transaction,
      Person person,
      Optional<OutsideIdentities.OutsideIdentity> read,
      Account account,
      Action action) {
    if (!identities.point(transaction, person.identity(), read, account)) {
      throw Refusal.BUSY.raised();
    }
    accounts.connect(transaction, account, person.identity());
    accounts.postponeLapse(transaction, account, settings.keyGrace());
    audit.record(
        transaction,
        Author.of(account),
        account.id(),
        action.on(account.username(), "single sign-on as " + person.username()));
    return account;
  }

  private void refuse(Account account, String why) {
    audit.recordAlone(
        Author.of(account),
        account.id(),
        Action.SIGNIN_REFUSED.on(account.username(), "single sign-on, " + why));
  }
}
