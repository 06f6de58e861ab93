package io.tinyhop.auth.accounts;

import io.tinyhop.identity.Account;
import java.time.Instant;

record AccountView(
    String id, String name, String username, String role, boolean disabled, Instant createdAt) {
  static AccountView of(Account account) {
    return new AccountView(
        account.id().toHexString(),
        account.name(),
        account.username(),
        account.role().label(),
        account.disabled(),
        account.createdAt());
  }
}
