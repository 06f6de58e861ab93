package io.tinyhop.links;

import com.mongodb.client.model.Filters;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * What a search asks of links that are not deleted. A link must meet all of it.
 *
 * @param site as {@link Sites} names it
 * @param ranges a link needs a word in each
 */
public record LinkQuery(
    @Nullable ObjectId owner,
    @Nullable String key,
    @Nullable String site,
    List<SearchWords.Range> ranges,
    State state,
    Instant now) {

  /** What a link's own document says of its status. */
  public enum State {
    ANY,
    UNBLOCKED,
    /** Neither blocked nor expired. */
    CURRENT,
    /** And not blocked. */
    EXPIRED
  }

  /** With the range that narrows down the state, where there is one. */
  public List<SearchWords.Range> indexedRanges() {
    List<SearchWords.Range> all = new ArrayList<>(ranges);
    if (state == State.EXPIRED) {
      all.addFirst(SearchWords.expiringBy(now));
    } else if (state == State.CURRENT) {
      all.add(SearchWords.expiringFrom(now));
    }
    return all;
  }

  Bson filter() {
    List<Bson> all = new ArrayList<>(List.of(Filters.eq(Links.DELETED, false)));
    if (owner != null) {
      all.add(Filters.eq(Links.OWNER, owner));
    }
    if (site != null) {
      all.add(Filters.eq(Links.SITES, site));
    }
    if (state != State.ANY) {
      all.add(Filters.eq("blocked", false));
    }
    if (state == State.CURRENT) {
      all.add(Filters.gt(Links.EXPIRES_AT, now));
    } else if (state == State.EXPIRED) {
      all.add(Filters.lte(Links.EXPIRES_AT, now));
    }
    for (SearchWords.Range range : ranges) {
      all.add(Filters.regex(Links.WORDS, range.pattern()));
    }
    return Filters.and(all);
  }
}
