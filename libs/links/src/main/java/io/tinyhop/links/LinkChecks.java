package io.tinyhop.links;

import static io.tinyhop.links.Links.BROKEN;
import static io.tinyhop.links.Links.CREATED_AT;
import static io.tinyhop.links.Links.ID;
import static io.tinyhop.links.Links.NEWEST_FIRST;
import static io.tinyhop.links.Links.OWNER;
import static io.tinyhop.links.Links.unchanged;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Updates;
import io.tinyhop.links.Links.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** Which destinations are due for a check, and what the checks found. */
public final class LinkChecks {

  private final MongoCollection<Link> links;

  LinkChecks(MongoCollection<Link> links) {
    this.links = links;
  }

  /** Open links that serve now, have not been checked since a time, and follow a key. */
  public List<String> keysToCheck(
      String afterKey, Instant okSince, Instant failingSince, int limit) {
    Bson due =
        Filters.or(
            Filters.exists("check", false),
            Filters.lt("check.at", okSince),
            Filters.and(
                Filters.eq("check.ok", true),
                Filters.gt("check.failures", 0),
                Filters.lt("check.at", failingSince)));
    return keysOfOpen(
        Filters.and(Filters.gt("_id", afterKey), due), Indexes.ascending("_id"), limit);
  }

  /** The same among those made since a time, newest first. */
  public List<String> newKeysToCheck(Instant since, int limit) {
    return keysOfOpen(
        Filters.and(Filters.gt(CREATED_AT, since), Filters.exists("check", false)),
        NEWEST_FIRST,
        limit);
  }

  private List<String> keysOfOpen(Bson filter, Bson index, int limit) {
    Bson current =
        new LinkQuery(null, null, null, List.of(), LinkQuery.State.CURRENT, Instant.now()).filter();
    return links
        .withTimeout(5, TimeUnit.MINUTES)
        .find(
            Filters.and(
                filter,
                current,
                Restriction.publicAt(Instant.now()),
                Filters.regex("terms.url", "^https?://")),
            Entry.class)
        .hint(index)
        .sort(index)
        .projection(Projections.include(ID, CREATED_AT))
        .limit(limit)
        .map(Entry::key)
        .into(new ArrayList<>());
  }

  /** No new version: a check is not the owner's to conflict with. */
  public boolean note(ClientSession transaction, Link read, Check check) {
    return links
            .updateOne(transaction, unchanged(read), Updates.set("check", check))
            .getMatchedCount()
        == 1;
  }

  public List<String> brokenKeysOf(ObjectId owner, int limit) {
    return links
        .find(Filters.and(Filters.eq(OWNER, owner), BROKEN), Entry.class)
        .projection(Projections.include(ID, CREATED_AT))
        .limit(limit)
        .map(Entry::key)
        .into(new ArrayList<>());
  }
}
