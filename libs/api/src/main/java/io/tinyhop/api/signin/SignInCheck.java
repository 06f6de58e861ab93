package io.tinyhop.api.signin;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.Role;
import io.tinyhop.identity.Secrets;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The one answer to whether a password lets a person in. */
@Singleton
public class SignInCheck {
  /** Off leaves a password to the first admin alone. */
  enum Switch {
    ON,
    OFF
  }

  /** Whose password is not enough. */
  enum Requirement {
    NONE,
    ADMINS,
    ALL
  }

  /** Neither the throttles nor the hash are meant for a password in every call. */
  private final Cache<String, Boolean> provenForCalls =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(Duration.ofMinutes(1)).build();

  private final Accounts accounts;
  private final Passwords passwords;
  private final Limits limits;
  private final AuditLog audit;
  private final boolean takesPasswords;
  private final Requirement secondFactor;
  private final Optional<String> firstAdmin;

  /** Only the service that opens sessions is told the first admin's name. */
  SignInCheck(
      Accounts accounts,
      Passwords passwords,
      Limits limits,
      AuditLog audit,
      @ConfigProperty(name = "tinyhop.password-sign-in") Switch passwordSignIn,
      @ConfigProperty(name = "tinyhop.accounts.admin-username") Optional<String> firstAdmin,
      @ConfigProperty(name = "tinyhop.require-second-factor") Requirement secondFactor) {
    this.secondFactor = secondFactor;
    this.accounts = accounts;
    this.passwords = passwords;
    this.limits = limits;
    this.audit = audit;
    this.takesPasswords = passwordSignIn == Switch.ON;
    this.firstAdmin = firstAdmin.map(Account::keyOf);
  }

  public boolean takesPasswords() {
    return takesPasswords;
  }

  /** The first admin's password is the way in while the provider is down. */
  public boolean takesPasswordOf(String username) {
    return takesPasswords || isFirstAdmin(username);
  }

  public boolean isFirstAdmin(String username) {
    return firstAdmin.equals(Optional.of(Account.keyOf(username)));
  }

  /** Returns the account, or throws the problem. The refusal of an account is audited. */
  public Account admit(Attempt attempt) {
    if (!(attempt.purpose() == Attempt.Purpose.CALL
        ? takesPasswords
        : takesPasswordOf(attempt.username()))) {
      throw ProblemType.FORBIDDEN.because(
          "Passwords are turned off here. Use single sign-on, or an API key.");
    }
    Account account =
        attempt.purpose() == Attempt.Purpose.CALL ? provenLately(attempt) : proven(attempt);
    if (attempt.purpose() == Attempt.Purpose.RESCUE && account.role() != Role.ADMIN) {
      throw ProblemType.FORBIDDEN.because("Only an admin may sign in with the rescue key.");
    } else if (attempt.purpose() == Attempt.Purpose.CALL
        && (account.hasSecondFactor() || requiresSecondFactorOf(account.role()))) {
      throw ProblemType.FORBIDDEN.because(
          "This account's password is not enough without a second factor. Use an API key.");
    } else if (account.hasSecondFactor()) {
      checkCode(account, attempt);
    }
    return account;
  }

  public boolean requiresSecondFactorOf(Role role) {
    return secondFactor == Requirement.ALL
        || (secondFactor == Requirement.ADMINS && role == Role.ADMIN);
  }

  /** For someone who is signed in. It spends the code. */
  public boolean isOwnCode(Account account, String code) {
    limits.take(Limit.SECOND_FACTOR, account.key(), 1);
    return accounts.spendCode(account, code);
  }

  private void checkCode(Account account, Attempt attempt) {
    if (attempt.code().isBlank()) {
      throw ProblemType.SECOND_FACTOR_REQUIRED.because(
          "Also send the authenticator's code, or a recovery code, as 'code'.");
    } else if (!(attempt.purpose() == Attempt.Purpose.RESCUE
        ? accounts.spendCode(account, attempt.code())
        : isOwnCode(account, attempt.code()))) {
      recordRefusal(account, "wrong code", attempt);
      throw ProblemType.BAD_CREDENTIALS.because("The code is wrong, or has been used.");
    }
  }

  /** For someone who is signed in. A guess here spends the same throttle as one at the door. */
  public boolean isOwnPassword(Account account, String password) {
    limits.take(Limit.SIGN_IN_BY_NAME, account.key(), 1);
    return passwords.matches(password, account.passwordHash());
  }

  private Account provenLately(Attempt attempt) {
    return accounts
        .named(attempt.username())
        .filter(
            account ->
                !account.disabled()
                    && provenForCalls.getIfPresent(proofOf(account, attempt)) != null)
        .orElseGet(
            () -> {
              Account account = proven(attempt);
              provenForCalls.put(proofOf(account, attempt), true);
              return account;
            });
  }

  /**
   * With the stored hash, so that it ends with a change of the password. With the address, or a
   * guesser whom the throttle refuses could still tell the right password from the rest.
   */
  private static String proofOf(Account account, Attempt attempt) {
    return Secrets.hash(account.passwordHash() + " " + attempt.password()) + attempt.address();
  }

  private Account proven(Attempt attempt) {
    if (attempt.purpose() != Attempt.Purpose.RESCUE) {
      limits.take(Limit.SIGN_IN_BY_ADDRESS, attempt.address(), 1);
      limits.take(Limit.SIGN_IN_BY_NAME, Account.keyOf(attempt.username()), 1);
    }
    Optional<Account> named = accounts.named(attempt.username());
    if (!passwords.matches(attempt.password(), named.map(Account::passwordHash).orElse(null))) {
      named.ifPresent(account -> recordRefusal(account, "wrong password", attempt));
      throw ProblemType.BAD_CREDENTIALS.because("The username or the password is wrong.");
    }
    Account account = named.orElseThrow();
    if (account.disabled()) {
      recordRefusal(account, "disabled account", attempt);
      throw ProblemType.BAD_CREDENTIALS.because("An admin has disabled this account.");
    }
    return account;
  }

  private void recordRefusal(Account account, String why, Attempt attempt) {
    String door = attempt.purpose() == Attempt.Purpose.CALL ? " for YOURLS's API" : "";
    audit.recordAlone(
        Author.of(account),
        account.id(),
        Action.SIGNIN_REFUSED.on(account.username(), why + door + ", from " + attempt.address()));
  }
}
