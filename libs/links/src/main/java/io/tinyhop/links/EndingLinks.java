package io.tinyhop.links;

import static io.tinyhop.links.Links.CLAIMED_FOR;
import static io.tinyhop.links.Links.DELETED;
import static io.tinyhop.links.Links.EXPIRES_AT;
import static io.tinyhop.links.Links.PURGING;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** Links at the end of their life: those about to expire, and those to purge. */
public final class EndingLinks {

  private final MongoCollection<Link> links;
  private final WeighedReads reads;

  EndingLinks(MongoCollection<Link> links, WeighedReads reads) {
    this.links = links;
    this.reads = reads;
  }

  /** Serving links in the order of their expiry, from after one's until a time. */
  public List<Link> expiring(Instant after, String afterKey, Instant through, int limit) {
    Bson later = Filters.or(Filters.gt(EXPIRES_AT, after), Filters.gt("_id", afterKey));
    return links
        .withTimeout(1, TimeUnit.MINUTES)
        .find(
            Filters.and(
                Filters.gte(EXPIRES_AT, after),
                Filters.lte(EXPIRES_AT, through),
                later,
                Filters.eq(DELETED, false),
                Filters.eq("blocked", false)))
        .hint(Indexes.ascending(EXPIRES_AT))
        .sort(Sorts.ascending(EXPIRES_AT, "_id"))
        .limit(limit)
        .into(new ArrayList<>());
  }

  /**
   * Takes links that ended before a time out of use for good, so that none can be renewed while its
   * clicks are being removed. One that was renewed a moment ago is left out.
   */
  public List<Link> markForPurge(Instant endedBefore, int limit) {
    Bson ended = endedBefore(endedBefore);
    List<RawBsonDocument> rows =
        reads.rowsOf(Aggregates.match(ended), Aggregates.limit(limit)).into(new ArrayList<>());
    List<Link> read = reads.first(rows, ended).links();
    if (read.isEmpty()) {
      return read;
    }
    links.bulkWrite(read.stream().map(link -> Links.writeOf(link, link.condemned())).toList());
    Bson stillEnded = endedAmong(read.stream().map(Link::key).toList(), endedBefore);
    return links.find(Filters.and(stillEnded, Filters.eq(PURGING, true))).into(new ArrayList<>());
  }

  public List<Link> claimsFor(List<ObjectId> ids) {
    return links.find(Filters.in(CLAIMED_FOR, ids)).into(new ArrayList<>());
  }

  /** Removes marked links, but not a new link that has taken one's code since. */
  public long purge(List<Link> marked, Instant endedBefore) {
    return links
        .deleteMany(endedAmong(marked.stream().map(Link::key).toList(), endedBefore))
        .getDeletedCount();
  }

  private static Bson endedAmong(List<String> keys, Instant before) {
    return Filters.and(Filters.in("_id", keys), endedBefore(before));
  }

  /** An expired link that has a fallback still serves. */
  private static Bson endedBefore(Instant time) {
    return Filters.and(
        Filters.lt(EXPIRES_AT, time),
        Filters.or(Filters.eq(DELETED, true), Filters.exists("terms.fallback", false)));
  }
}
