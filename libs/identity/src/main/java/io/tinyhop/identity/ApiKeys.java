package io.tinyhop.identity;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.events.Grants;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The API keys of all accounts and teams. */
@ApplicationScoped
public class ApiKeys implements IndexedStore<ApiKeys.ApiKey, String> {
  /** Tells a key from a token, and lets a secret scanner recognise one. */
  public static final String PREFIX = "thk_";

  /** For one account or team. */
  public static final int MOST = 100;

  private static final String ACCOUNT_ID = "accountId";

  /**
   * A key, of which only the hash is stored. Its owner knows it by {@code id}.
   *
   * @param accountKey empty for a team's key
   * @param accountId the account or the team that owns it
   * @param teamKeyMaker a username, and absent from an account's own key
   */
  @MongoEntity(collection = "apiKeys_v3")
  public record ApiKey(
      @BsonId String hash,
      ObjectId id,
      String accountKey,
      ObjectId accountId,
      String name,
      boolean mayWrite,
      Instant createdAt,
      @Nullable Instant expiresAt,
      @Nullable String teamKeyMaker,
      @Nullable Boolean admin) {
    public String scope() {
      return admin != null ? "admin" : mayWrite ? "write" : "read";
    }
  }

  private final Grants grants;

  ApiKeys(Grants grants) {
    this.grants = grants;
  }

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(ACCOUNT_ID, "id")),
        IndexedStore.removing("expiresAt", Duration.ZERO));
  }

  /** The count is exact in a transaction that has written to the key's owner. */
  public boolean addWithin(ClientSession transaction, ApiKey key) {
    if (mongoCollection().countDocuments(transaction, Filters.eq(ACCOUNT_ID, key.accountId()))
        >= MOST) {
      return false;
    }
    mongoCollection().insertOne(transaction, key);
    return true;
  }

  public List<ApiKey> newestOf(ObjectId account, Optional<ObjectId> after, int limit) {
    Bson owned = Filters.eq(ACCOUNT_ID, account);
    return mongoCollection()
        .find(after.map(last -> Filters.and(owned, Filters.lt("id", last))).orElse(owned))
        .sort(Sorts.descending("id"))
        .limit(limit)
        .into(new ArrayList<>());
  }

  /** An account's own, and those that it made for teams. */
  public List<ApiKey> madeBy(Account account, int most) {
    return mongoCollection()
        .find(
            Filters.or(
                Filters.eq(ACCOUNT_ID, account.id()),
                Filters.eq("teamKeyMaker", account.username())))
        .limit(most)
        .into(new ArrayList<>());
  }

  /** Returns the key, unless the owner has no such one. */
  public Optional<ApiKey> revoke(ClientSession transaction, ObjectId owner, ObjectId id) {
    return revoke(transaction, withId(owner, id)).stream().findAny();
  }

  public void revokeAll(ClientSession transaction, ObjectId owner) {
    revoke(transaction, Filters.eq(ACCOUNT_ID, owner));
  }

  private List<ApiKey> revoke(ClientSession transaction, Bson which) {
    List<ApiKey> revoked = mongoCollection().find(transaction, which).into(new ArrayList<>());
    if (!revoked.isEmpty()) {
      mongoCollection().deleteMany(transaction, which);
      grants.keysRevoked(transaction, revoked.stream().map(ApiKey::id).toList());
    }
    return revoked;
  }

  boolean exists(ObjectId owner, ObjectId id) {
    return mongoCollection().countDocuments(withId(owner, id)) > 0;
  }

  /** Returns whether it still exists. It cannot be revoked before the transaction has ended. */
  boolean hold(ClientSession transaction, ObjectId owner, ObjectId id) {
    return mongoCollection()
            .updateOne(transaction, withId(owner, id), Updates.inc("acts", 1L))
            .getMatchedCount()
        == 1;
  }

  private static Bson withId(ObjectId owner, ObjectId id) {
    return Filters.and(Filters.eq(ACCOUNT_ID, owner), Filters.eq("id", id));
  }

  Optional<ApiKey> withSecret(String secret) {
    return findByIdOptional(Secrets.hash(secret));
  }
}
