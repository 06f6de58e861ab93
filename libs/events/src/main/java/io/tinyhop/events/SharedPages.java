package io.tinyhop.events;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import io.tinyhop.stores.PerLinkStore;
import io.tinyhop.stores.PerOwnerStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The statistics that owners have shared. */
@ApplicationScoped
public class SharedPages
    implements IndexedStore<SharedPages.SharedPage, String>,
        GrantStore,
        PerOwnerStore,
        PerLinkStore {
  private static final String LINK = "link";
  private static final String TAG = "tag";

  /**
   * Of a link, which the key finds and the id confirms, or else of a tag.
   *
   * @param domain as links' keys have it, where a tag's page shows only one
   * @param maker absent where none is on record
   */
  @MongoEntity(collection = "shares_v3")
  public record SharedPage(
      @BsonId String tokenHash,
      ObjectId id,
      ObjectId owner,
      @Nullable String linkKey,
      @Nullable ObjectId link,
      @Nullable String tag,
      @Nullable String domain,
      @Nullable Maker maker,
      @Nullable String pausedBecause) {}

  @Override
  public List<IndexModel> indexes() {
    return Stream.concat(
            Stream.of(
                new IndexModel(Indexes.ascending(OWNER, "id")),
                new IndexModel(Indexes.ascending(LINK), new IndexOptions().sparse(true))),
            GrantStore.indexesOfMakers().stream())
        .toList();
  }

  public List<SharedPage> madeBy(ObjectId account, int limit) {
    return GrantStore.madeBy(mongoCollection(), account, limit);
  }

  public List<SharedPage> of(ObjectId owner) {
    return mongoCollection()
        .find(Filters.eq(OWNER, owner))
        .sort(Sorts.descending("id"))
        .into(new ArrayList<>());
  }

  /** The count is exact in a transaction that holds the owner. */
  public boolean addWithin(ClientSession transaction, int most, SharedPage page) {
    if (mongoCollection().countDocuments(transaction, Filters.eq(OWNER, page.owner())) >= most) {
      return false;
    }
    mongoCollection().insertOne(transaction, page);
    return true;
  }

  public Optional<SharedPage> find(ClientSession transaction, ObjectId owner, ObjectId id) {
    return Optional.ofNullable(
        mongoCollection()
            .find(transaction, Filters.and(Filters.eq(OWNER, owner), Filters.eq("id", id)))
            .first());
  }

  public void replace(ClientSession transaction, SharedPage page) {
    mongoCollection().replaceOne(transaction, Filters.eq(page.tokenHash()), page);
  }

  public void remove(ClientSession transaction, SharedPage page) {
    mongoCollection().deleteOne(transaction, Filters.eq(page.tokenHash()));
  }

  public void followLink(ClientSession transaction, ObjectId link, String newKey) {
    mongoCollection()
        .updateMany(transaction, Filters.eq(LINK, link), Updates.set("linkKey", newKey));
  }

  public void followTag(ClientSession transaction, ObjectId owner, String tag, String newName) {
    mongoCollection().updateMany(transaction, ofTag(owner, tag), Updates.set(TAG, newName));
  }

  public void removeOfTag(ClientSession transaction, ObjectId owner, String tag) {
    mongoCollection().deleteMany(transaction, ofTag(owner, tag));
  }

  public void removeOf(ClientSession transaction, List<ObjectId> links) {
    mongoCollection().deleteMany(transaction, Filters.in(LINK, links));
  }

  @Override
  public void removeOf(List<ObjectId> links) {
    mongoCollection().deleteMany(Filters.in(LINK, links));
  }

  @Override
  public void removeAllOf(ObjectId owner) {
    mongoCollection().deleteMany(Filters.eq(OWNER, owner));
  }

  @Override
  public String noun() {
    return "shared page";
  }

  @Override
  public Map<ObjectId, Long> pause(ClientSession transaction, Bson which, String reason) {
    return GrantStore.pauseIn(mongoCollection(), transaction, which, reason);
  }

  private static Bson ofTag(ObjectId owner, String tag) {
    return Filters.and(
        Filters.eq(OWNER, owner),
        Filters.regex(TAG, "^" + Pattern.quote(tag.replace('\0', ' ')) + "\\z", "i"));
  }
}
