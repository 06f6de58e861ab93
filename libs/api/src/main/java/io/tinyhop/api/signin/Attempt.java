package io.tinyhop.api.signin;

/**
 * A username, a password and a second factor's code or else an empty text, the client's address,
 * and what they were shown for.
 */
public record Attempt(
    String username, String password, String code, String address, Purpose purpose) {
  /** What a password is to open. */
  public enum Purpose {
    SESSION,
    /** A session, for someone who has also shown the operator's rescue key. */
    RESCUE,
    /** One call of an API that has the password in each. */
    CALL
  }

  @Override
  public String toString() {
    return "Attempt from " + address;
  }
}
