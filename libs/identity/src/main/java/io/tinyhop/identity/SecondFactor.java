package io.tinyhop.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.eatthepath.otp.TimeBasedOneTimePasswordGenerator;
import com.google.common.io.BaseEncoding;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;

/**
 * An account's time-based codes (RFC 6238).
 *
 * @param secret in base 32, and as it is, since codes are made from it
 * @param on false until its owner has shown a first code
 * @param lastStep of the latest code that was used
 */
public record SecondFactor(String secret, boolean on, long lastStep, List<String> recoveryHashes) {
  private static final TimeBasedOneTimePasswordGenerator TOTP =
      new TimeBasedOneTimePasswordGenerator();
  private static final BaseEncoding BASE_32 = BaseEncoding.base32().omitPadding();
  private static final SecureRandom RANDOM = new SecureRandom();

  public static SecondFactor begun() {
    return new SecondFactor(random(20), false, 0, List.of());
  }

  /** Each has 80 random bits, for which a fast hash is enough. */
  public static List<String> newRecoveryCodes() {
    return Stream.generate(() -> random(10).toLowerCase(Locale.ROOT).replaceAll("....(?!$)", "$0-"))
        .limit(10)
        .toList();
  }

  public static String hashOf(String recoveryCode) {
    return Secrets.hash(plain(recoveryCode));
  }

  /** The step, now or one to either side, whose code this is. */
  public OptionalLong stepOf(String code, Instant now) {
    long seconds = TOTP.getTimeStep().toSeconds();
    long step = now.getEpochSecond() / seconds;
    byte[] typed = plain(code).getBytes(UTF_8);
    return LongStream.rangeClosed(step - 1, step + 1)
        .filter(
            one ->
                MessageDigest.isEqual(
                    typed, codeAt(Instant.ofEpochSecond(one * seconds)).getBytes(UTF_8)))
        .max();
  }

  private String codeAt(Instant time) {
    try {
      return TOTP.generateOneTimePasswordString(
          new SecretKeySpec(BASE_32.decode(secret), TOTP.getAlgorithm()), time, Locale.ROOT);
    } catch (InvalidKeyException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String plain(String code) {
    return code.replaceAll("[\\s-]", "").toLowerCase(Locale.ROOT);
  }

  private static String random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return BASE_32.encode(bytes);
  }

  @Override
  public String toString() {
    return "SecondFactor"; // Its fields are secrets.
  }
}
