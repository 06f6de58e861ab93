package io.tinyhop.identity.teams;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Collation;
import com.mongodb.client.model.CollationStrength;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The invitations that have not been used. */
@ApplicationScoped
public class Invitations implements IndexedStore<Invitations.Invitation, String> {
  private static final String TEAM = "team";
  private static final String EMAIL = "email";
  private static final String NEWCOMER = "newcomer";
  private static final Collation ANY_CASE =
      Collation.builder().locale("en").collationStrength(CollationStrength.SECONDARY).build();
  private static final String EXPIRES_AT = "expiresAt";

  /**
   * An invitation, of whose token only the hash is stored.
   *
   * @param newcomer the one account that it has made, which has yet to join
   */
  @MongoEntity(collection = "invitations")
  public record Invitation(
      @BsonId String hash,
      ObjectId id,
      ObjectId team,
      TeamRole role,
      @Nullable String email,
      ObjectId senderId,
      String sender,
      Instant expiresAt,
      @Nullable ObjectId newcomer) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(TEAM, "id")),
        new IndexModel(Indexes.ascending(EMAIL), new IndexOptions().collation(ANY_CASE)),
        IndexedStore.removing(EXPIRES_AT, Duration.ZERO));
  }

  /** Returns false when the team has so many already. */
  public boolean addWithin(ClientSession transaction, int most, Invitation invitation) {
    if (mongoCollection().countDocuments(transaction, open(Filters.eq(TEAM, invitation.team())))
        >= most) {
      return false;
    }
    mongoCollection().insertOne(transaction, invitation);
    return true;
  }

  public Optional<Invitation> withHash(String hash) {
    return Optional.ofNullable(mongoCollection().find(open(Filters.eq(hash))).first());
  }

  /** Returns the first open invitation to the address of which something can be made. */
  public <T> Optional<T> firstTo(String address, Function<Invitation, Optional<T>> use) {
    try (var found =
        mongoCollection().find(open(Filters.eq(EMAIL, address))).collation(ANY_CASE).cursor()) {
      Optional<T> made = Optional.empty();
      while (made.isEmpty() && found.hasNext()) {
        made = use.apply(found.next());
      }
      return made;
    }
  }

  /** Returns false when it is gone, or has made an account already. */
  public boolean setNewcomer(ClientSession transaction, Invitation invitation, ObjectId account) {
    return mongoCollection()
            .updateOne(
                transaction,
                Filters.and(Filters.eq(invitation.hash()), Filters.eq(NEWCOMER, null)),
                Updates.set(NEWCOMER, account))
            .getMatchedCount()
        == 1;
  }

  /** Newest first. */
  public List<Invitation> to(ObjectId team) {
    return mongoCollection()
        .find(open(Filters.eq(TEAM, team)))
        .sort(Sorts.descending("id"))
        .into(new ArrayList<>());
  }

  /** Returns false when it was gone already. */
  public boolean remove(ClientSession transaction, ObjectId team, ObjectId id) {
    return mongoCollection()
            .deleteMany(transaction, Filters.and(Filters.eq(TEAM, team), Filters.eq("id", id)))
            .getDeletedCount()
        > 0;
  }

  void removeSentBy(ClientSession transaction, ObjectId team, ObjectId sender) {
    mongoCollection()
        .deleteMany(
            transaction, Filters.and(Filters.eq(TEAM, team), Filters.eq("senderId", sender)));
  }

  public void removeAllTo(ClientSession transaction, ObjectId team) {
    mongoCollection().deleteMany(transaction, Filters.eq(TEAM, team));
  }

  /** MongoDB removes what has expired only once a minute. */
  private static Bson open(Bson which) {
    return Filters.and(which, Filters.gt(EXPIRES_AT, Instant.now()));
  }
}
