package io.tinyhop.links;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.WriteModel;
import io.tinyhop.stores.IndexedStore;
import io.tinyhop.stores.Inserts;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/**
 * The links collection: reads and writes by key, and the way to its other queries. Every write
 * names the state that it expects, so none undoes another.
 */
@ApplicationScoped
public class Links implements IndexedStore<Link, String> {

  static final String ID = "id";
  static final String OWNER = "owner";
  static final Bson BROKEN = Filters.eq("check.ok", false);
  static final String DELETED = "deleted";
  static final String CREATED_AT = "createdAt";
  static final String VERSION = "version";
  static final String EXPIRES_AT = "terms.expiresAt";
  static final String UNPUBLISHED = "unpublishedSince";
  static final String WORDS = "words";
  static final String SITES = "sites";
  static final String PURGING = "purging";
  static final String CLAIMED_FOR = "claim.link";
  static final String STAMP = "stamp";
  static final Bson NEWEST_FIRST = Sorts.descending(CREATED_AT, ID);
  static final Bson BY_OWNER =
      Indexes.compoundIndex(Indexes.ascending(OWNER, DELETED), NEWEST_FIRST);
  static final Bson BY_STAMP = Indexes.ascending(OWNER, STAMP);
  static final Bson BY_SITE = Indexes.compoundIndex(Indexes.ascending(SITES), NEWEST_FIRST);

  /** What tells a link from others, and places it in a list. */
  public record Entry(@BsonId String key, ObjectId id, Instant createdAt) {
    public Position position() {
      return new Position(createdAt, id);
    }
  }

  private final Event<HeavyRead> heavyReads;

  Links(Event<HeavyRead> heavyReads) {
    this.heavyReads = heavyReads;
  }

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(BY_OWNER),
        new IndexModel(BY_STAMP),
        new IndexModel(BY_SITE),
        new IndexModel(
            Indexes.ascending(OWNER, "check.at"),
            new IndexOptions().partialFilterExpression(BROKEN)),
        new IndexModel(NEWEST_FIRST),
        new IndexModel(Indexes.ascending(EXPIRES_AT)),
        new IndexModel(Indexes.ascending(CLAIMED_FOR), new IndexOptions().sparse(true)),
        new IndexModel(Indexes.ascending(UNPUBLISHED), new IndexOptions().sparse(true)));
  }

  public LinkLists lists() {
    return new LinkLists(mongoCollection(), reads());
  }

  public SortedLinks sorted() {
    return new SortedLinks(mongoCollection(), lists());
  }

  public StampedLinks stamped() {
    return new StampedLinks(mongoCollection());
  }

  public DomainLinks on(String domain) {
    return new DomainLinks(mongoCollection(), domain);
  }

  public LinkChanges changes() {
    return new LinkChanges(mongoCollection(), reads());
  }

  public LinkChecks checks() {
    return new LinkChecks(mongoCollection());
  }

  public EndingLinks ending() {
    return new EndingLinks(mongoCollection(), reads());
  }

  /** Says for each link whether it went in, or its key was taken. */
  public List<Boolean> addAll(List<Link> links) {
    return Inserts.eachIfAbsent(this, links);
  }

  /**
   * As {@link #addAll(List)}. A transaction cannot go on after a refused insert, so it looks first.
   */
  public List<Boolean> addAll(ClientSession transaction, List<Link> links) {
    Set<String> taken =
        mongoCollection()
            .find(
                transaction,
                Filters.in("_id", links.stream().map(Link::key).toList()),
                BsonDocument.class)
            .projection(Projections.include("_id"))
            .batchSize(links.size() + 1)
            .map(found -> found.getString("_id").getValue())
            .into(new HashSet<>());
    List<Boolean> added = new ArrayList<>();
    List<Link> fresh = new ArrayList<>();
    for (Link link : links) {
      added.add(taken.add(link.key()) && fresh.add(link));
    }
    if (!fresh.isEmpty()) {
      mongoCollection().insertMany(transaction, fresh);
    }
    return added;
  }

  public Map<String, Link> withKeys(List<String> keys) {
    Map<String, Link> found = new HashMap<>();
    mongoCollection()
        .find(Filters.in("_id", keys))
        .batchSize(keys.size() + 1)
        .forEach(link -> found.put(link.key(), link));
    return found;
  }

  /** For each key that is taken: whether by a plain link of this owner's to this destination. */
  public Map<String, Boolean> takenAmong(List<String> keys, ObjectId owner, String url) {
    Document isTheirs =
        new Document(
            "$and",
            List.of(
                "$plain",
                new Document("$eq", List.of("$" + OWNER, owner)),
                new Document("$eq", List.of("$terms.url", new Document("$literal", url)))));
    Map<String, Boolean> taken = new HashMap<>();
    mongoCollection()
        .find(Filters.in("_id", keys), Document.class)
        .projection(new Document("isTheirs", isTheirs))
        .forEach(found -> taken.put(found.getString("_id"), found.getBoolean("isTheirs")));
    return taken;
  }

  /** Visits the links that have some keys, and holds a few megabytes of them at a time. */
  public void forEachWithKey(List<String> keys, Consumer<Link> visitor) {
    forEachAmong(keys, Filters.empty(), visitor);
  }

  /** As {@link #forEachWithKey}, for those that meet a query. */
  public void forEachAmong(List<String> keys, LinkQuery query, Consumer<Link> visitor) {
    forEachAmong(keys, query.filter(), visitor);
  }

  private void forEachAmong(List<String> keys, Bson filter, Consumer<Link> visitor) {
    WeighedReads reads = reads();
    reads.forEach(
        reads
            .rowsOf(Aggregates.match(Filters.and(Filters.in("_id", keys), filter)))
            .hint(Indexes.ascending("_id"))
            .batchSize(keys.size() + 1)
            .into(new ArrayList<>()),
        filter,
        group -> group.forEach(visitor));
  }

  private WeighedReads reads() {
    return new WeighedReads(mongoCollection(), heavyReads::fire);
  }

  /** Returns false when the link is no longer as it was read. */
  public boolean change(Link read, Link changed) {
    return mongoCollection().bulkWrite(List.of(writeOf(read, changed))).getMatchedCount() == 1;
  }

  public boolean change(ClientSession transaction, Link read, Link changed) {
    return mongoCollection()
            .bulkWrite(transaction, List.of(writeOf(read, changed)))
            .getMatchedCount()
        == 1;
  }

  public void changeAll(List<Link> read, UnaryOperator<Link> change) {
    if (!read.isEmpty()) {
      mongoCollection()
          .bulkWrite(
              read.stream().map(link -> writeOf(link, change.apply(link))).toList(),
              new BulkWriteOptions().ordered(false));
    }
  }

  /** Returns how many were still as they were read. */
  public int changeAll(ClientSession transaction, List<Link> read, UnaryOperator<Link> change) {
    return mongoCollection()
        .bulkWrite(
            transaction,
            read.stream().map(link -> writeOf(link, change.apply(link))).toList(),
            new BulkWriteOptions().ordered(false))
        .getMatchedCount();
  }

  /** The whole link, so that MongoDB's record of the change has it as it was then. */
  static WriteModel<Link> writeOf(Link read, Link changed) {
    return new ReplaceOneModel<>(
        unchanged(read),
        changed.withReplaced(new Replaced(read.id(), read.owner(), read.deleted())));
  }

  static Bson unchanged(Link link) {
    return Filters.and(
        Filters.eq(link.key()), Filters.eq(ID, link.id()), Filters.eq(VERSION, link.version()));
  }
}
