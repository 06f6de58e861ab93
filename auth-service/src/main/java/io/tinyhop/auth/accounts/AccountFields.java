package io.tinyhop.auth.accounts;

import io.tinyhop.identity.Passwords;

/** The rules for an account's fields, wherever a request carries one. */
public final class AccountFields {
  public static final String NAME = "(?s)(?=.*[^\\p{javaWhitespace}]).{1,200}";
  public static final String NAME_RULE = "must have 1 to 200 characters";

  /** A username is also a segment of the path by which an admin reaches its account. */
  public static final String USERNAME = "(?!\\s*\\.{1,2}\\s*$)\\s*[^\\p{C}\\p{Z}/]{1,254}\\s*";

  public static final String USERNAME_RULE =
      "must have 1 to 254 characters, with no spaces, slashes or control characters, and not be '.' or '..'";
  public static final String PASSWORD =
      "(?s).{" + Passwords.SHORTEST + "," + Passwords.LONGEST + "}";
  public static final String PASSWORD_RULE = "must have 8 to 1,024 characters";

  private AccountFields() {}
}
