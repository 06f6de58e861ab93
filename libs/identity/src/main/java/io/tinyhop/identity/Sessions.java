package io.tinyhop.identity;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.IndexModel;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/** One document for each sign-in that still holds. */
@ApplicationScoped
public class Sessions implements IndexedStore<Sessions.Session, String> {
  /** The claim in which a token names its session. */
  public static final String CLAIM = "sid";

  /**
   * Only the hash of its name is stored, so a copy of the database is not enough to forge a token.
   */
  @MongoEntity(collection = "sessions")
  public record Session(
      @BsonId String hash,
      String accountKey,
      ObjectId accountId,
      int generation,
      Instant expiresAt) {}

  /** Returns the name of the new session. */
  public String open(ClientSession transaction, Account account, Instant expiresAt) {
    String name = Secrets.generate();
    mongoCollection()
        .insertOne(
            transaction,
            new Session(
                Secrets.hash(name), account.key(), account.id(), account.generation(), expiresAt));
    return name;
  }

  void close(String name) {
    deleteById(Secrets.hash(name));
  }

  Optional<Session> named(String name) {
    return findByIdOptional(Secrets.hash(name));
  }

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing("expiresAt", Duration.ZERO));
  }
}
