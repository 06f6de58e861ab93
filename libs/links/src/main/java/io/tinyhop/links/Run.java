package io.tinyhop.links;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import java.time.Instant;
import java.util.List;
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

  static Run of(ObjectId owner) {
    return new Run(
        Links.BY_OWNER,
        Filters.and(Filters.eq(Links.OWNER, owner), Filters.eq(Links.DELETED, false)));
  }

  /** MongoDB merges the sorted entries of up to 200 words. */
  static Run ofWords(ObjectId owner, List<String> words) {
    return new Run(
        Links.BY_WORD, Filters.and(Filters.eq(Links.OWNER, owner), Filters.in(Links.WORDS, words)));
  }

  Run only(List<Links.Position> positions) {
    return where(
            Filters.in(
                Links.CREATED_AT, positions.stream().map(Links.Position::createdAt).toList()))
        .where(Filters.in("id", positions.stream().map(Links.Position::id).toList()));
  }

  Run between(Instant oldest, Instant newest) {
    return where(Filters.gte(Links.CREATED_AT, oldest))
        .where(Filters.lte(Links.CREATED_AT, newest));
  }

  private Run where(Bson condition) {
    return new Run(index, Filters.and(bounds, condition));
  }
}
