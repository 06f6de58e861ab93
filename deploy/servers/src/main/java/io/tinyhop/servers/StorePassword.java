package io.tinyhop.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.UUID;

/** The password of the stores that a stack starts. It reaches them in files, never in arguments. */
public record StorePassword(String text) {

  public static final StorePassword NONE = new StorePassword("");

  boolean isSet() {
    return !text.isEmpty();
  }

  /** Restarts a store when the password changes. */
  Map<String, String> mark() {
    return isSet()
        ? Map.of("STORE_PASSWORD_MARK", UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString())
        : Map.of();
  }

  @Override
  public String toString() {
    return isSet() ? "a password" : "no password";
  }
}
