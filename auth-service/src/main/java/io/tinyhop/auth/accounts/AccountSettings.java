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

  /** Whose invitations make an account while sign-up is closed. */
  enum Invitations {
    ADMINS,
    ANYONE
  }

  SignUp signUp();

  Invitations invitations();

  String adminUsername();

  Optional<String> adminPassword();
}
