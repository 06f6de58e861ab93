package io.tinyhop.links;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import java.time.Instant;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** A part of an index that MongoDB reads newest first, without sorting. */
record IndexRun(Bson index, Bson bounds) {
  /** The run that holds every match of a query, whatever its words. */
  static IndexRun around(LinkQuery query) {
    if (query.key() != null) {
      return new IndexRun(Indexes.ascending("_id"), Filters.eq(query.key()));
    } else if (query.site() != null) {
      return new IndexRun(Links.BY_SITE, Filters.eq(Links.SITES, query.site()));
    }
    return query.owner() == null
        ? new IndexRun(Links.NEWEST_FIRST, Filters.empty())
        : of(query.owner());
  }

  private static IndexRun of(ObjectId owner) {
    return new IndexRun(
        Links.BY_OWNER,
        Filters.and(Filters.eq(Links.OWNER, owner), Filters.eq(Links.DELETED, false)));
  }

  IndexRun between(Instant oldest, Instant newest) {
    return where(Filters.gte(Links.CREATED_AT, oldest))
        .where(Filters.lte(Links.CREATED_AT, newest));
  }

  private IndexRun where(Bson condition) {
    return new IndexRun(index, Filters.and(bounds, condition));
  }
}
