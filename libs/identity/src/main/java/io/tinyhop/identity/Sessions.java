package io.tinyhop.identity;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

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
      Instant expiresAt,
      @Nullable Boolean onlyForSetUp) {}

  /** Returns the name of the new session. */
  public String open(
      ClientSession transaction, Account account, Instant expiresAt, boolean onlyForSetUp) {
    String name = Secrets.generate();
    mongoCollection()
        .insertOne(
            transaction,
            new Session(
                Secrets.hash(name),
                account.key(),
                account.id(),
                account.generation(),
                expiresAt,
                onlyForSetUp ? true : null));
    return name;
  }

  public long countOf(Account account) {
    return mongoCollection()
        .countDocuments(
            Filters.and(
                Filters.eq("accountId", account.id()),
                Filters.eq("generation", account.generation()),
                Filters.gt("expiresAt", Instant.now())));
  }

  void keepOnly(ClientSession transaction, Account account, String name) {
    mongoCollection()
        .deleteMany(
            transaction,
            Filters.and(
                Filters.eq("accountId", account.id()), Filters.ne("_id", Secrets.hash(name))));
    mongoCollection()
        .updateOne(transaction, Filters.eq(Secrets.hash(name)), Updates.unset("onlyForSetUp"));
  }

  void close(String name) {
    deleteById(Secrets.hash(name));
  }

  Optional<Session> named(String name) {
    return findByIdOptional(Secrets.hash(name));
  }

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        IndexedStore.removing("expiresAt", Duration.ZERO),
        new IndexModel(Indexes.ascending("accountId")));
  }
}
