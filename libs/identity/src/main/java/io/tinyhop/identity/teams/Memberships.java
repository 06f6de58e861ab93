package io.tinyhop.identity.teams;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** Who is in which team. A transaction that writes here holds the team first. */
@ApplicationScoped
public class Memberships implements IndexedStore<Memberships.Membership, String> {
  private static final String TEAM = "team";
  private static final String ACCOUNT = "account";

  /**
   * An account's place in a team.
   *
   * @param byGroup whether it came from the team's group, and goes with that
   */
  @MongoEntity(collection = "memberships")
  public record Membership(
      @BsonId String key, ObjectId team, ObjectId account, TeamRole role, boolean byGroup) {
    public static Membership of(ObjectId team, ObjectId account, TeamRole role, boolean byGroup) {
      return new Membership(keyOf(team, account), team, account, role, byGroup);
    }
  }

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(TEAM, ACCOUNT)),
        new IndexModel(Indexes.ascending(ACCOUNT, TEAM)));
  }

  public Optional<Membership> of(ObjectId team, ObjectId account) {
    return findByIdOptional(keyOf(team, account));
  }

  public Optional<Membership> of(ClientSession transaction, ObjectId team, ObjectId account) {
    return Optional.ofNullable(
        mongoCollection().find(transaction, Filters.eq(keyOf(team, account))).first());
  }

  public List<Membership> inTeam(ObjectId team, Optional<ObjectId> afterAccount, int limit) {
    return page(Filters.eq(TEAM, team), ACCOUNT, afterAccount, limit);
  }

  public List<Membership> ofAccount(ObjectId account, Optional<ObjectId> afterTeam, int limit) {
    return page(Filters.eq(ACCOUNT, account), TEAM, afterTeam, limit);
  }

  public List<Membership> ofAccount(ClientSession transaction, ObjectId account) {
    return mongoCollection()
        .find(transaction, Filters.eq(ACCOUNT, account))
        .into(new ArrayList<>());
  }

  public boolean isOnlyOwner(ClientSession transaction, Membership member) {
    return member.role() == TeamRole.OWNER
        && mongoCollection().countDocuments(transaction, ownersOf(member.team())) == 1;
  }

  public boolean isOnlyOwner(Membership member) {
    return member.role() == TeamRole.OWNER
        && mongoCollection().countDocuments(ownersOf(member.team())) == 1;
  }

  private static Bson ownersOf(ObjectId team) {
    return Filters.and(Filters.eq(TEAM, team), Filters.eq("role", TeamRole.OWNER.name()));
  }

  public void put(ClientSession transaction, Membership member) {
    mongoCollection()
        .replaceOne(
            transaction, Filters.eq(member.key()), member, new ReplaceOptions().upsert(true));
  }

  public void remove(ClientSession transaction, Membership member) {
    mongoCollection().deleteOne(transaction, Filters.eq(member.key()));
  }

  public void removeAllIn(ClientSession transaction, ObjectId team) {
    mongoCollection().deleteMany(transaction, Filters.eq(TEAM, team));
  }

  private List<Membership> page(Bson which, String order, Optional<ObjectId> after, int limit) {
    return mongoCollection()
        .find(after.map(last -> Filters.and(which, Filters.gt(order, last))).orElse(which))
        .sort(Sorts.ascending(order))
        .limit(limit)
        .into(new ArrayList<>());
  }

  private static String keyOf(ObjectId team, ObjectId account) {
    return team.toHexString() + account.toHexString();
  }
}
