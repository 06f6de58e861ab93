package io.tinyhop.identity;

import io.quarkus.mongodb.panache.common.MongoEntity;
import java.text.Normalizer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/**
 * An account. Its key is the folded username, so that names stay unique on a sharded cluster.
 * Everything else refers to it by {@code id}, which a later holder of the name does not inherit.
 *
 * @param generation raised to end every session, also one that is being opened at that moment
 * @param adminActs how often this account has changed another: see {@link Accounts#actAsAdmin}
 */
@MongoEntity(collection = "accounts")
public record Account(
    @BsonId String key,
    ObjectId id,
    String username,
    String name,
    String passwordHash,
    Role role,
    boolean disabled,
    int generation,
    long adminActs,
    Instant createdAt) {

  public static Account create(String username, String name, String passwordHash, Role role) {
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
        Instant.now().truncatedTo(ChronoUnit.MILLIS));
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
