package io.tinyhop.links;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import java.time.Instant;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** A part of an index that MongoDB reads newest first, without sorting. */
record Run(Bson index, Bson bounds) {
  /** The run that holds every match of a query, whatever its words. */
  static Run around(LinkQuery query) {
    if (query.key() != null) {
      return new Run(Indexes.ascending("_id"), Filters.eq(query.key()));
    } else if (query.site() != null) {
      return new Run(Links.BY_SITE, Filters.eq(Links.SITES, query.site()));
    }
    return query.owner() == null ? new Run(Links.NEWEST_FIRST, Filters.empty()) : of(query.owner());
  }

  private static Run of(ObjectId owner) {
    return new Run(
        Links.BY_OWNER,
        Filters.and(Filters.eq(Links.OWNER, owner), Filters.eq(Links.DELETED, false)));
  }

  Run between(Instant oldest, Instant newest) {
    return where(Filters.gte(Links.CREATED_AT, oldest))
        .where(Filters.lte(Links.CREATED_AT, newest));
  }

  private Run where(Bson condition) {
    return new Run(index, Filters.and(bounds, condition));
  }
}
