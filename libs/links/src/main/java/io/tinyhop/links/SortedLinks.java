package io.tinyhop.links;

import static io.tinyhop.links.Links.CREATED_AT;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Links in an order that no index has. */
public final class SortedLinks {
  private static final int SORTED_PIECE = 10_000;

  private final MongoCollection<Link> links;
  private final LinkLists lists;

  SortedLinks(MongoCollection<Link> links, LinkLists lists) {
    this.links = links;
    this.lists = lists;
  }

  /** The next places in an order. It reads every link that the query can match. */
  public List<LinkOrder.Place> places(
      LinkQuery query, LinkOrder order, Optional<LinkOrder.Place> after, int limit) {
    IndexRun whole = IndexRun.around(query);
    // One query keeps one core busy, so a long run is read in pieces, two at a time.
    return (query.keys() == null ? piecesOf(whole) : Stream.of(whole))
        .gather(Gatherers.mapConcurrent(2, piece -> places(piece, query, order, after, limit)))
        .reduce(
            List.of(),
            (some, more) ->
                Stream.concat(some.stream(), more.stream())
                    .sorted(order.comparator())
                    .limit(limit)
                    .toList());
  }

  /** The places that follow so many others. However far they are, no link is read twice. */
  public List<LinkOrder.Place> placesPast(
      LinkQuery query, LinkOrder order, ClickJoin join, long skip, int limit) {
    IndexRun run = IndexRun.around(query);
    List<Bson> stages =
        new ArrayList<>(List.of(Aggregates.match(Filters.and(run.bounds(), query.filter()))));
    Function<String, Bson> sortBy =
        field ->
            Aggregates.sort(
                order.descending()
                    ? Sorts.descending(field, Links.ID)
                    : Sorts.ascending(field, Links.ID));
    Bson onlyThePlace = Aggregates.project(Projections.include(Links.ID));
    switch (order.by()) {
      // The index has this order, and is read only as far as the page.
      case CREATED -> stages.add(sortBy.apply(CREATED_AT));
      case CLICKS -> {
        stages.add(onlyThePlace);
        stages.addAll(join.stagesBy(Links.ID));
        stages.add(sortBy.apply("clicks"));
      }
      case URL, TITLE, CODE ->
          stages.addAll(
              order.stagesAfter(Optional.empty(), Math.clamp(skip + limit, 1, Integer.MAX_VALUE)));
    }
    stages.addAll(List.of(new Document("$skip", skip), Aggregates.limit(limit), onlyThePlace));
    return links
        .withTimeout(20, TimeUnit.SECONDS)
        .aggregate(stages, LinkOrder.Place.class)
        .hint(run.index())
        .batchSize(limit + 1)
        .into(new ArrayList<>());
  }

  /** Lazy, so that the first piece is being read while the next one's end is looked for. */
  private Stream<IndexRun> piecesOf(IndexRun whole) {
    record Split(IndexRun rest, Optional<Instant> cut) {}
    Function<IndexRun, Split> split =
        rest -> new Split(rest, lists.positionAt(rest, SORTED_PIECE).map(Position::createdAt));
    return Stream.iterate(
            Optional.of(split.apply(whole)),
            Optional::isPresent,
            last ->
                last.flatMap(Split::cut)
                    .map(cut -> split.apply(whole.and(Filters.lt(CREATED_AT, cut)))))
        .map(Optional::orElseThrow)
        .map(
            piece ->
                piece
                    .cut()
                    .map(cut -> piece.rest().and(Filters.gte(CREATED_AT, cut)))
                    .orElse(piece.rest()));
  }

  private List<LinkOrder.Place> places(
      IndexRun run, LinkQuery query, LinkOrder order, Optional<LinkOrder.Place> after, int limit) {
    List<Bson> stages =
        new ArrayList<>(List.of(Aggregates.match(Filters.and(run.bounds(), query.filter()))));
    stages.addAll(order.stagesAfter(after, limit));
    return links
        .withTimeout(20, TimeUnit.SECONDS)
        .aggregate(stages, LinkOrder.Place.class)
        .hint(run.index())
        .batchSize(limit + 1)
        .into(new ArrayList<>());
  }
}
