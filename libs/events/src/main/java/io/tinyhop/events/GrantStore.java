package io.tinyhop.events;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Updates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** A store of what hands an owner's data to others. Each document has the fields named here. */
public interface GrantStore {
  String OWNER = "owner";
  String MAKER = "maker";
  String PAUSED_BECAUSE = "pausedBecause";

  /** What one is called in a sentence. */
  String noun();

  /** Pauses those that match, and says how many of each owner's they were. */
  Map<ObjectId, Long> pause(ClientSession transaction, Bson which, String reason);

  static List<IndexModel> indexesOfMakers() {
    return Stream.of("account", "key", "until")
        .map(
            field ->
                new IndexModel(
                    Indexes.ascending(MAKER + "." + field), new IndexOptions().sparse(true)))
        .toList();
  }

  /** An account's own, and those that it made for its teams. */
  static <T> List<T> madeBy(MongoCollection<T> grants, ObjectId account, int most) {
    return grants
        .find(Filters.or(Filters.eq(OWNER, account), Filters.eq(MAKER + ".account", account)))
        .limit(most)
        .into(new ArrayList<>());
  }

  static Map<ObjectId, Long> pauseIn(
      MongoCollection<?> grants, ClientSession transaction, Bson which, String reason) {
    Bson running = Filters.and(which, Filters.exists(PAUSED_BECAUSE, false));
    Map<ObjectId, Long> paused = new HashMap<>();
    // Not a distinct, which a sharded collection refuses in a transaction.
    for (Document owner :
        grants.aggregate(
            transaction,
            List.of(
                Aggregates.match(running),
                Aggregates.group("$" + OWNER, Accumulators.sum("count", 1L))),
            Document.class)) {
      paused.put(owner.getObjectId("_id"), owner.getLong("count"));
    }
    if (!paused.isEmpty()) {
      grants.updateMany(
          transaction,
          running,
          Updates.combine(Updates.set(PAUSED_BECAUSE, reason), Updates.unset(MAKER + ".until")));
    }
    return paused;
  }
}
