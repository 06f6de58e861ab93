package io.tinyhop.auth.accounts;

import io.tinyhop.identity.Account;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record AccountView(
    String id,
    String name,
    String username,
    String role,
    boolean disabled,
    Instant createdAt,
    @Nullable String email,
    boolean emailConfirmed,
    boolean hasPassword,
    boolean singleSignOn,
    int maxTeams,
    boolean secondFactor,
    boolean mustSetUpSecondFactor,
    boolean linksBlocked,
    @Nullable Instant keysLapseAt) {
  static AccountView of(Account account) {
    return of(account, false);
  }

  static AccountView of(Account account, boolean mustSetUpSecondFactor) {
    Account.Email email = account.email();
    return new AccountView(
        account.id().toHexString(),
        account.name(),
        account.username(),
        account.role().label(),
        account.disabled(),
        account.createdAt(),
        email == null ? null : email.address(),
        email != null && email.confirmed(),
        account.passwordHash() != null,
        account.outsideIdentity() != null,
        account.mostTeams(),
        account.hasSecondFactor(),
        mustSetUpSecondFactor,
        account.areLinksBlocked(),
        account.keysLapseAt());
  }
}
