package io.tinyhop.identity;

import io.quarkus.mongodb.panache.common.MongoEntity;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Locale;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/**
 * An account. Its key is the folded username, so that names stay unique on a sharded cluster.
 * Everything else refers to it by {@code id}, which a later holder of the name does not inherit.
 */
@MongoEntity(collection = "accounts")
public record Account(
    @BsonId String key,
    ObjectId id,
    String username,
    String name,
    String passwordHash,
    Role role,
    Instant createdAt) {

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
