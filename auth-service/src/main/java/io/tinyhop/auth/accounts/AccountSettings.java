package io.tinyhop.auth.accounts;

import io.smallrye.config.ConfigMapping;
import java.util.Optional;

/** Who gets an account without an admin's help. */
@ConfigMapping(prefix = "tinyhop.accounts")
public interface AccountSettings {
  /** Whether anyone may sign up. */
  enum SignUp {
    OPEN,
    CLOSED
  }

  SignUp signUp();

  String adminUsername();

  Optional<String> adminPassword();
}
