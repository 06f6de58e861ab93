package io.tinyhop.identity.teams;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The teams collection. A team's id owns links as an account's does. */
@ApplicationScoped
public class Teams implements IndexedStore<Teams.Team, ObjectId> {
  private static final String MADE_BY = "madeBy";

  /** A group at the sign-in provider, whose people get a role in the team. */
  public record Tie(String group, TeamRole role) {}

  /** A team, and the account whose limit of teams it counts against. */
  @MongoEntity(collection = "teams")
  public record Team(@BsonId ObjectId id, String name, ObjectId madeBy, @Nullable Tie tie) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(MADE_BY)), new IndexModel(Indexes.ascending("tie.group")));
  }

  /** Someone else's team looks the same. */
  public static Problem unknown() {
    return ProblemType.NOT_FOUND.because("You are in no team with this id.");
  }

  public static ObjectId idOf(String text) {
    if (!ObjectId.isValid(text)) {
      throw unknown();
    }
    return new ObjectId(text);
  }

  /** Returns false when its maker has so many already. */
  public boolean addWithin(ClientSession transaction, int most, Team team) {
    if (mongoCollection().countDocuments(transaction, Filters.eq(MADE_BY, team.madeBy())) >= most) {
      return false;
    }
    mongoCollection().insertOne(transaction, team);
    return true;
  }

  /** Writes to the team, so that the transactions that concern it commit one after another. */
  public Optional<Team> hold(ClientSession transaction, ObjectId id) {
    return Optional.ofNullable(
        mongoCollection().findOneAndUpdate(transaction, Filters.eq(id), Updates.inc("acts", 1L)));
  }

  public void rename(ClientSession transaction, ObjectId id, String name) {
    mongoCollection().updateOne(transaction, Filters.eq(id), Updates.set("name", name));
  }

  public void tie(ClientSession transaction, ObjectId id, @Nullable Tie tie) {
    mongoCollection()
        .updateOne(
            transaction,
            Filters.eq(id),
            tie == null ? Updates.unset("tie") : Updates.set("tie", tie));
  }

  public void remove(ClientSession transaction, ObjectId id) {
    mongoCollection().deleteOne(transaction, Filters.eq(id));
  }

  public Map<ObjectId, Team> withIds(Collection<ObjectId> ids) {
    Map<ObjectId, Team> found = new HashMap<>();
    if (!ids.isEmpty()) {
      mongoCollection().find(Filters.in("_id", ids)).forEach(team -> found.put(team.id(), team));
    }
    return found;
  }

  public List<Team> tiedTo(Collection<String> groups) {
    return mongoCollection().find(Filters.in("tie.group", groups)).into(new ArrayList<>());
  }

  /** Oldest first. */
  public List<Team> page(Optional<ObjectId> after, int limit) {
    return mongoCollection()
        .find(after.map(last -> Filters.gt("_id", last)).orElseGet(Filters::empty))
        .sort(Sorts.ascending("_id"))
        .limit(limit)
        .into(new ArrayList<>());
  }

  /** Ids of anything else are left out. */
  public Map<ObjectId, String> namesOf(Collection<ObjectId> ids) {
    return withIds(ids).values().stream().collect(Collectors.toMap(Team::id, Team::name));
  }
}
