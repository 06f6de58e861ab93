package io.tinyhop.identity;

import io.tinyhop.stores.Digests;
import java.security.SecureRandom;
import java.util.Base64;

/** Random credentials, and the hashes under which they are stored. */
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Base64.Encoder TEXT = Base64.getUrlEncoder().withoutPadding();

  private Secrets() {}

  public static String generate() {
    byte[] secret = new byte[32];
    RANDOM.nextBytes(secret);
    return TEXT.encodeToString(secret);
  }

  /** A fast hash is enough for 256 random bits. */
  public static String hash(String secret) {
    return TEXT.encodeToString(Digests.of("SHA-256", secret));
  }
}
