package io.tinyhop.link.adapters.limits;

import io.tinyhop.api.Parameters;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.limits.KnobStore;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Reads the {@code suffix} parameter into the form under which requests are counted. */
@Singleton
class Suffixes {
  private final Accounts accounts;

  Suffixes(Accounts accounts) {
    this.accounts = accounts;
  }

  String of(Limit.Per per, @Nullable String parameter) {
    return Parameters.given(parameter)
        .map(
            text ->
                switch (per) {
                  case ADDRESS ->
                      Limits.suffixOfAddress(text)
                          .orElseThrow(() -> Problem.invalid("suffix", "must be an IP address"));
                  case USERNAME -> Account.keyOf(text);
                  case ACCOUNT -> accountId(text).toHexString();
                })
        .orElse(KnobStore.ALL);
  }

  private ObjectId accountId(String text) {
    return accounts
        .named(text)
        .map(Account::id)
        .or(() -> Optional.of(text).filter(ObjectId::isValid).map(ObjectId::new))
        .orElseThrow(
            () -> Problem.invalid("suffix", "must be an account's username or id, or a team's id"));
  }

  static String describe(String limit, @Nullable String parameter) {
    return limit + " for " + Parameters.given(parameter).orElse("everyone");
  }

  /** A knob of a request, for the audit log. */
  static String given(@Nullable Number knob) {
    return knob == null ? "unchanged" : knob.toString();
  }
}
