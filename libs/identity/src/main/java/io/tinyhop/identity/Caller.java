package io.tinyhop.identity;

import java.time.Instant;
import org.bson.types.ObjectId;

/** Whose credential a request carries. */
public record Caller(
    ObjectId accountId, String username, Role role, Credential credential, Instant validUntil) {

  /** What the caller showed. */
  public enum Credential {
    TOKEN,
    WRITE_KEY,
    READ_KEY
  }
}
