package io.tinyhop.links;

import static io.tinyhop.links.Links.CREATED_AT;
import static io.tinyhop.links.Links.ID;
import static io.tinyhop.links.Links.NEWEST_FIRST;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.cursor.TimeoutMode;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.CountOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import io.tinyhop.links.Links.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** Lists and counts the links that have an owner or meet a query. */
public final class LinkLists {

  private final MongoCollection<Link> links;
  private final WeighedReads reads;

  LinkLists(MongoCollection<Link> links, WeighedReads reads) {
    this.links = links;
    this.reads = reads;
  }

  public long count(LinkQuery query) {
    IndexRun run = IndexRun.around(query);
    return links
        .withTimeout(20, TimeUnit.SECONDS)
        .countDocuments(
            Filters.and(run.bounds(), query.filter()), new CountOptions().hint(run.index()));
  }

  public TagLists tags() {
    return new TagLists(links);
  }

  /** What some links take as they are stored. In memory they take up to five times as much. */
  public long bytesOf(List<Link> some) {
    return some.stream().mapToLong(reads::weightOf).sum();
  }

  /**
   * Visits all that match, in groups. It checks every link, so a rare match can be long in coming.
   */
  public void forEachMatching(LinkQuery query, int groupSize, Consumer<List<Entry>> visitor) {
    IndexRun run = IndexRun.around(query);
    Cursors.forEachGroup(
        links
            .withTimeout(20, TimeUnit.SECONDS)
            .find(Filters.and(run.bounds(), query.filter()), Entry.class)
            .hint(run.index())
            .projection(Projections.include(ID, CREATED_AT))
            .timeoutMode(TimeoutMode.ITERATION),
        groupSize,
        visitor);
  }

  /** Heavy links come fewer at a time, so only an empty list says that none follow. */
  public List<Link> newestOf(ObjectId owner, Optional<Position> after, int limit) {
    return newestOf(owner, false, after, limit);
  }

  /** As {@link #newestOf(ObjectId, Optional, int)}, for deleted links. */
  public List<Link> deletedOf(ObjectId owner, Optional<Position> after, int limit) {
    return newestOf(owner, true, after, limit);
  }

  private List<Link> newestOf(
      ObjectId owner, boolean deleted, Optional<Position> after, int limit) {
    List<Link> found = new ArrayList<>();
    for (IndexRun run : IndexRun.of(owner, deleted).after(after.orElse(Position.START))) {
      if (found.size() < limit) {
        LinkBatch batch = matching(run, Filters.empty(), limit - found.size());
        found.addAll(batch.links());
        if (batch.cutAt().isPresent()) {
          return found.isEmpty() ? newestOf(owner, deleted, batch.cutAt(), limit) : found;
        }
      }
    }
    return found;
  }

  /** The newest links of a run that pass a filter. */
  LinkBatch matching(IndexRun run, Bson filter, int limit) {
    List<RawBsonDocument> rows =
        reads
            .rowsOf(
                Aggregates.match(run.bounds()),
                Aggregates.sort(NEWEST_FIRST),
                // Keeps the filter from the planner, which could take other bounds from it.
                Aggregates.limit(Integer.MAX_VALUE),
                Aggregates.match(filter),
                Aggregates.limit(limit))
            .hint(run.index())
            .batchSize(limit + 1)
            .into(new ArrayList<>());
    LinkBatch batch = reads.first(rows, Filters.and(run.bounds(), filter));
    // A link that went between the two queries must not make a full read look like the run's end.
    return batch.cutAt().isEmpty() && rows.size() == limit && batch.links().size() < limit
        ? new LinkBatch(batch.links(), Optional.of(Position.of(rows.getLast())))
        : batch;
  }

  /** The place of the link that follows so many others in a run. It reads the index alone. */
  Optional<Position> positionAt(IndexRun run, int skipped) {
    return Optional.ofNullable(
            links
                .find(run.bounds(), BsonDocument.class)
                .hint(run.index())
                .sort(NEWEST_FIRST)
                .projection(
                    Projections.fields(
                        Projections.include(CREATED_AT, ID), Projections.excludeId()))
                .skip(skipped)
                .first())
        .map(Position::of);
  }

  /** Those of some links that still exist and meet a query, newest first. */
  public LinkBatch matchingAmong(List<Entry> entries, LinkQuery query) {
    List<Entry> newestFirst =
        entries.stream().sorted(Comparator.comparing(Entry::position, Position.ORDER)).toList();
    return reads.first(
        rowsOf(
            newestFirst.stream().map(Entry::key).toList(),
            newestFirst.stream().map(Entry::id).toList(),
            query),
        query.filter());
  }

  /** As {@link #matchingAmong}, in any order, for a caller who needs no more of them. */
  public List<Entry> entriesAmong(List<Entry> entries, LinkQuery query) {
    Set<ObjectId> ids = entries.stream().map(Entry::id).collect(Collectors.toSet());
    return links
        .find(
            Filters.and(
                Filters.in("_id", entries.stream().map(Entry::key).toList()), query.filter()),
            Entry.class)
        .hint(Indexes.ascending("_id"))
        .projection(Projections.include(ID, CREATED_AT))
        .batchSize(entries.size() + 1)
        .into(new ArrayList<>())
        .stream()
        .filter(entry -> ids.contains(entry.id()))
        .toList();
  }

  /**
   * The links at up to a page's places that still meet a query, in that order. Each group is read
   * when it is reached.
   */
  public Stream<List<Link>> at(List<LinkOrder.Place> places, LinkQuery query) {
    return reads.stream(
        rowsOf(
            places.stream().map(LinkOrder.Place::key).toList(),
            places.stream().map(LinkOrder.Place::id).toList(),
            query),
        query.filter());
  }

  /** In the order of the ids. A key that another link has taken since gives no row. */
  private List<RawBsonDocument> rowsOf(List<String> keys, List<ObjectId> ids, LinkQuery query) {
    Map<ObjectId, RawBsonDocument> rows = new HashMap<>();
    reads
        .rowsOf(Aggregates.match(Filters.and(Filters.in("_id", keys), query.filter())))
        .hint(Indexes.ascending("_id"))
        .batchSize(keys.size() + 1)
        .forEach(row -> rows.put(row.getObjectId(ID).getValue(), row));
    return ids.stream().flatMap(id -> Stream.ofNullable(rows.remove(id))).toList();
  }

  public boolean anyRestrictedAmong(List<Entry> entries) {
    return links.countDocuments(
            Filters.and(
                Filters.in("_id", entries.stream().map(Entry::key).toList()),
                Filters.nor(Restriction.publicAt(Instant.now()))),
            new CountOptions().limit(1))
        > 0;
  }
}
