package io.tinyhop.identity;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.mongodb.panache.common.MongoEntity;
import java.text.Normalizer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * An account. Its key is the folded username, so that names stay unique on a sharded cluster.
 * Everything else refers to it by {@code id}, which a later holder of the name does not inherit.
 *
 * @param passwordHash absent where it signs in only through the provider
 * @param generation raised to end every session, also one that is being opened at that moment
 * @param adminActs how often this account has changed another: see {@link Accounts#actAsAdmin}
 * @param outsideIdentity the key of its identity at the sign-in provider
 * @param maxTeams how many teams it may make, where an admin has said
 * @param linksUnsettledSince while links may remain that have not followed {@code linksBlocked}
 * @param keysLapseAt for an account of the provider, which tells nobody when a person leaves
 */
@MongoEntity(collection = "accounts_v3")
public record Account(
    @BsonId String key,
    ObjectId id,
    String username,
    String name,
    @Nullable String passwordHash,
    Role role,
    boolean disabled,
    int generation,
    long adminActs,
    Instant createdAt,
    @Nullable Email email,
    @Nullable String outsideIdentity,
    @Nullable Integer maxTeams,
    @Nullable SecondFactor secondFactor,
    @Nullable Boolean linksBlocked,
    @Nullable Instant linksUnsettledSince,
    @Nullable Instant keysLapseAt) {
  private static final int USUAL_MAX_TEAMS = 20;

  /** An address in lower case. Only a confirmed one can reset the password. */
  public record Email(String address, boolean confirmed) {
    public static Email of(String typed, boolean confirmed) {
      return new Email(typed.strip().toLowerCase(Locale.ROOT), confirmed);
    }
  }

  public static Account create(
      String username, String name, @Nullable String passwordHash, Role role) {
    return new Account(
        keyOf(username),
        new ObjectId(),
        username.strip(),
        name.strip(),
        passwordHash,
        role,
        false,
        0,
        0,
        Instant.now().truncatedTo(ChronoUnit.MILLIS),
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  public boolean hasSecondFactor() {
    return secondFactor != null && secondFactor.on();
  }

  public boolean areLinksBlocked() {
    return Boolean.TRUE.equals(linksBlocked);
  }

  public int mostTeams() {
    return requireNonNullElse(maxTeams, USUAL_MAX_TEAMS);
  }

  /** The same for all spellings of a username that differ only in case or in Unicode form. */
  public static String keyOf(String username) {
    return Normalizer.normalize(username.strip(), Normalizer.Form.NFKC)
        .toUpperCase(Locale.ROOT)
        .toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return "Account " + id;
  }
}
