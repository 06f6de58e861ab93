package io.tinyhop.link.parts.moderation;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The collection of hosts to which no link may lead. */
@ApplicationScoped
public class BlockedHosts implements IndexedStore<BlockedHosts.BlockedHost, String> {
  private static final String PENDING = "pending";
  private static final String LIFTED = "lifted";
  private static final Bson IN_FORCE = Filters.ne(LIFTED, true);

  /**
   * A host, which stands for its subdomains too.
   *
   * @param blockedAt or, once it is lifted, when that was
   * @param pending while links to it may remain that have not followed
   * @param lifted absent where release 1 or 2 blocked it, whose links do not name it as a reason
   *     yet
   */
  @MongoEntity(collection = "blockedHosts")
  public record BlockedHost(
      @BsonId String host, Instant blockedAt, boolean pending, @Nullable Boolean lifted) {
    public boolean isInForce() {
      return !Boolean.TRUE.equals(lifted);
    }
  }

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(PENDING)), new IndexModel(Indexes.ascending(LIFTED)));
  }

  /** A host that is blocked already has its links looked at again. */
  public void block(ClientSession transaction, BlockedHost blocked) {
    mongoCollection()
        .replaceOne(
            transaction, Filters.eq(blocked.host()), blocked, new ReplaceOptions().upsert(true));
  }

  /** Returns false when it is not blocked. */
  public boolean lift(ClientSession transaction, BlockedHost lifted) {
    return mongoCollection()
            .replaceOne(transaction, Filters.and(Filters.eq(lifted.host()), IN_FORCE), lifted)
            .getMatchedCount()
        == 1;
  }

  List<BlockedHost> among(Collection<String> hosts) {
    return mongoCollection()
        .find(Filters.and(Filters.in("_id", hosts), IN_FORCE))
        .into(new ArrayList<>());
  }

  public List<BlockedHost> after(String host, int limit) {
    return mongoCollection()
        .find(Filters.and(Filters.gt("_id", host), IN_FORCE))
        .sort(Sorts.ascending("_id"))
        .limit(limit)
        .into(new ArrayList<>());
  }

  public List<BlockedHost> unsettled() {
    return mongoCollection()
        .find(Filters.or(Filters.eq(PENDING, true), Filters.eq(LIFTED, null)))
        .into(new ArrayList<>());
  }

  /** For a host that all its links have followed. */
  public void settle(BlockedHost read) {
    Bson unchanged =
        Filters.and(
            Filters.eq(read.host()),
            Filters.eq("blockedAt", read.blockedAt()),
            Filters.eq(LIFTED, read.lifted()));
    if (read.isInForce()) {
      mongoCollection()
          .updateOne(
              unchanged, Updates.combine(Updates.set(PENDING, false), Updates.set(LIFTED, false)));
    } else {
      mongoCollection().deleteOne(unchanged);
    }
  }
}
