package io.tinyhop.links;

import static io.tinyhop.links.Links.BY_OWNER;
import static io.tinyhop.links.Links.ID;
import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Collation;
import com.mongodb.client.model.CollationStrength;
import com.mongodb.client.model.Facet;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/**
 * An owner's tags, in the order of their names. Each list reads every link of the owner. There can
 * be fifty tags for each, so MongoDB adds them up, and sends only the page.
 */
public final class TagLists {
  /** Tags that differ only in letter case are one, as they are to a search. */
  private static final Collation ANY_CASE =
      Collation.builder().locale("en").collationStrength(CollationStrength.SECONDARY).build();

  private final MongoCollection<Link> links;

  TagLists(MongoCollection<Link> links) {
    this.links = links.withTimeout(20, TimeUnit.SECONDS);
  }

  public List<TagUse> after(ObjectId owner, String name, int limit) {
    List<Bson> stages = taggedLinksOf(owner);
    stages.addAll(
        List.of(
            Aggregates.unwind("$tag"),
            Aggregates.match(Filters.gt("tag", name)),
            Aggregates.group("$tag", Accumulators.sum("links", 1)),
            Aggregates.sort(Sorts.ascending("_id")),
            Aggregates.limit(limit)));
    return links
        .aggregate(stages, TagUse.class)
        .collation(ANY_CASE)
        .hint(BY_OWNER)
        .into(new ArrayList<>());
  }

  /** Those that contain a text, in any letter case. Without {@code join}, their clicks are zero. */
  public TagSums numbered(
      ObjectId owner, String text, Optional<ClickJoin> join, long skip, int size) {
    List<Bson> stages = taggedLinksOf(owner);
    join.ifPresent(clicks -> stages.addAll(clicks.stagesBy(ID)));
    stages.add(Aggregates.unwind("$tag"));
    if (!text.isEmpty()) {
      // No tag has either character, and a pattern cannot hold the first.
      stages.add(
          Aggregates.match(Filters.regex("tag", Pattern.quote(text.replace('\0', '\n')), "i")));
    }
    stages.addAll(
        List.of(
            Aggregates.group(
                "$tag",
                Accumulators.sum("links", 1),
                Accumulators.sum("clicks", "$clicks"),
                Accumulators.sum("botClicks", "$botClicks")),
            Aggregates.facet(
                new Facet("total", Aggregates.count()),
                new Facet(
                    "tags",
                    Aggregates.sort(Sorts.ascending("_id")),
                    new Document("$skip", skip),
                    Aggregates.limit(size))),
            BsonDocument.parse("{$set: {total: {$sum: '$total.count'}}}")));
    return requireNonNull(
        links.aggregate(stages, TagSums.class).collation(ANY_CASE).hint(BY_OWNER).first());
  }

  private static List<Bson> taggedLinksOf(ObjectId owner) {
    return new ArrayList<>(
        List.of(
            Aggregates.match(
                Filters.and(IndexRun.of(owner, false).bounds(), Filters.exists("labels.tags.0"))),
            Aggregates.project(
                Projections.fields(
                    Projections.include(ID),
                    Projections.computed("tag", new Document("$setUnion", "$labels.tags"))))));
  }
}
