package io.tinyhop.links;

import com.mongodb.client.AggregateIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.codecs.Codec;
import org.bson.conversions.Bson;

/**
 * The one way to read many links: within a number of bytes, where MongoDB can only limit their
 * count. A query sends light links whole, and a stub for each heavy one. A second fetches as many
 * of those as fit.
 */
final class WeighedReads {
  private static final int HEAVY_BYTES_A_READ = 1024 * 1024;
  private static final String WEIGHT = "weight";
  private static final Bson STUB_IF_HEAVY =
      Aggregates.replaceWith(
          BsonDocument.parse(
              """
              {$cond: [
                {$gt: [{$bsonSize: "$$ROOT"}, %s]},
                {weight: {$bsonSize: "$$ROOT"}, _id: "$_id", id: "$id", createdAt: "$createdAt"},
                "$$ROOT"]}
              """
                  .formatted(HeavyRead.LARGEST_LIGHT_LINK)));

  private final MongoCollection<Link> links;
  private final Consumer<HeavyRead> beforeHeavy;

  WeighedReads(MongoCollection<Link> links, Consumer<HeavyRead> beforeHeavy) {
    this.links = links;
    this.beforeHeavy = beforeHeavy;
  }

  /** Each row is a link or a stub. */
  AggregateIterable<RawBsonDocument> rowsOf(Bson... stages) {
    List<Bson> pipeline = new ArrayList<>(List.of(stages));
    pipeline.add(STUB_IF_HEAVY);
    return links.aggregate(pipeline, RawBsonDocument.class);
  }

  /** The links of the first rows. One that has ceased to pass the filter is left out. */
  LinkBatch first(List<RawBsonDocument> rows, Bson filter) {
    int count = fitting(rows);
    return new LinkBatch(
        linksOf(rows.subList(0, count), filter),
        count == rows.size() ? Optional.empty() : Optional.of(Position.of(rows.get(count - 1))));
  }

  /** The links of all the rows, a read at a time, and each only when it is reached. */
  Stream<List<Link>> stream(List<RawBsonDocument> rows, Bson filter) {
    List<List<RawBsonDocument>> reads = new ArrayList<>();
    for (List<RawBsonDocument> rest = rows; !rest.isEmpty(); ) {
      int count = fitting(rest);
      reads.add(rest.subList(0, count));
      rest = rest.subList(count, rest.size());
    }
    return reads.stream().map(some -> linksOf(some, filter));
  }

  void forEach(List<RawBsonDocument> rows, Bson filter, Consumer<List<Link>> visitor) {
    stream(rows, filter).forEach(visitor);
  }

  /** As it is stored. */
  long weightOf(Link link) {
    return new RawBsonDocument(link, links.getCodecRegistry().get(Link.class))
        .getByteBuffer()
        .remaining();
  }

  private static int fitting(List<RawBsonDocument> rows) {
    int count = 0;
    for (long bytes = 0; count < rows.size() && bytes < HEAVY_BYTES_A_READ; count++) {
      bytes += isStub(rows.get(count)) ? weightIn(rows.get(count)) : 0;
    }
    return count;
  }

  private List<Link> linksOf(List<RawBsonDocument> rows, Bson filter) {
    List<RawBsonDocument> stubs = rows.stream().filter(WeighedReads::isStub).toList();
    Map<String, Link> heavy = new HashMap<>();
    if (!stubs.isEmpty()) {
      beforeHeavy.accept(new HeavyRead(stubs.stream().mapToLong(WeighedReads::weightIn).sum()));
      links
          .find(
              Filters.and(
                  Filters.in("_id", stubs.stream().map(WeighedReads::keyOf).toList()), filter))
          .hint(Indexes.ascending("_id"))
          .batchSize(stubs.size() + 1)
          .forEach(link -> heavy.put(link.key(), link));
    }
    Codec<Link> codec = links.getCodecRegistry().get(Link.class);
    List<Link> found = new ArrayList<>(rows.size());
    for (RawBsonDocument row : rows) {
      if (isStub(row)) {
        Link link = heavy.get(keyOf(row));
        if (link != null && link.id().equals(row.getObjectId(Links.ID).getValue())) {
          found.add(link);
        }
      } else {
        found.add(row.decode(codec));
      }
    }
    return found;
  }

  private static boolean isStub(RawBsonDocument row) {
    return row.getFirstKey().equals(WEIGHT);
  }

  private static long weightIn(RawBsonDocument stub) {
    return stub.getNumber(WEIGHT).longValue();
  }

  private static String keyOf(RawBsonDocument row) {
    return row.getString("_id").getValue();
  }
}
