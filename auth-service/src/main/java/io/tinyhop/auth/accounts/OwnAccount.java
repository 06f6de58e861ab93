package io.tinyhop.auth.accounts;

import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Caller;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** The caller's account, and the check that it is really they who ask. */
@Singleton
public class OwnAccount {
  private final CurrentCaller caller;
  private final Accounts accounts;
  private final SignInCheck signIns;

  OwnAccount(CurrentCaller caller, Accounts accounts, SignInCheck signIns) {
    this.caller = caller;
    this.accounts = accounts;
    this.signIns = signIns;
  }

  public Account get() {
    if (caller.get().isTeamKey()) {
      throw ProblemType.FORBIDDEN.because("A team's key has no account.");
    }
    return accounts
        .named(caller.get().username(), caller.get().accountId())
        .orElseThrow(() -> ProblemType.UNAUTHENTICATED.because("This account has been deleted."));
  }

  boolean mustSetUpSecondFactor() {
    return caller.get().credential() == Caller.Credential.SET_UP_TOKEN;
  }

  boolean signsInByPassword(Account account) {
    return account.passwordHash() != null && signIns.takesPasswordOf(account.username());
  }

  /** An account that signs in only through the provider has nothing to give. */
  public void confirm(Account account, @Nullable String currentPassword) {
    if (account.passwordHash() == null) {
      return;
    } else if (currentPassword == null) {
      throw Problem.invalid(
          "currentPassword", "is needed to change how the account signs in, or to delete it");
    }
    if (!signIns.isOwnPassword(account, currentPassword)) {
      throw ProblemType.WRONG_PASSWORD.because("currentPassword is not this account's password.");
    }
  }
}
