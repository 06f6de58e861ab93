package io.tinyhop.link.parts.search.index;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import io.tinyhop.links.StampedLinks;
import io.tinyhop.stores.IndexedStore;
import io.tinyhop.stores.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** Every account's segments. One and its pages are written and removed together. */
@ApplicationScoped
public class Segments implements IndexedStore<Segment, String> {
  private static final Duration DEADLINE = Duration.ofSeconds(20);

  private final IndexPages pages;
  private final Transactions transactions;

  Segments(IndexPages pages, Transactions transactions) {
    this.pages = pages;
    this.transactions = transactions;
  }

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending("owner", "after")),
        new IndexModel(Indexes.ascending("build")));
  }

  public void removeAllOf(ObjectId owner) {
    allOf(owner).forEach(this::remove);
  }

  /** Oldest first, up to the first gap, which a writer at work can leave for a moment. */
  List<Segment> chainOf(ObjectId owner) {
    List<Segment> chain = new ArrayList<>();
    for (Segment segment : allOf(owner)) {
      if (segment.after().equals(Segment.endOf(chain))) {
        chain.add(segment);
      }
    }
    return chain;
  }

  Optional<Segment> anyBuiltBefore(Instant time) {
    return Optional.ofNullable(
        mongoCollection().find(Filters.lt("build", StampedLinks.stampAt(time))).first());
  }

  /** Takes the place of the segments that start within it. */
  void put(Segment segment, List<IndexPages.Page> itsPages) {
    Bson covered =
        Filters.and(
            Filters.eq("owner", segment.owner()),
            Filters.gte("after", segment.after()),
            Filters.lt("after", segment.through()));
    transactions.run(
        DEADLINE,
        session -> {
          removeAll(session, covered);
          pages.addAll(session, itsPages);
          return mongoCollection().insertOne(session, segment);
        });
  }

  void remove(Segment segment) {
    transactions.run(DEADLINE, session -> removeAll(session, Filters.eq("build", segment.build())));
  }

  private long removeAll(ClientSession session, Bson which) {
    mongoCollection().find(session, which).forEach(old -> pages.removeAll(session, old.pageKeys()));
    return mongoCollection().deleteMany(session, which).getDeletedCount();
  }

  private List<Segment> allOf(ObjectId owner) {
    return mongoCollection()
        .find(Filters.eq("owner", owner))
        .sort(Sorts.ascending("after"))
        .into(new ArrayList<>());
  }
}
