package io.tinyhop.links;

import com.mongodb.client.model.Filters;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * What a search asks of links. A link must meet all of it.
 *
 * @param keys where only some links can match at all
 * @param site as {@link Sites} names it
 */
public record LinkQuery(
    @Nullable ObjectId owner,
    @Nullable List<String> keys,
    @Nullable String site,
    List<SearchWords.Term> terms,
    State state,
    Instant now,
    Bounds bounds) {
  private static final String STARTS_AT = "terms.startsAt";
  private static final String BLOCKED_HOSTS = "blockedBy.hosts";
  private static final String BY_ACCOUNT = "blockedBy.byAccount";
  private static final String DISABLED = "terms.disabled";

  /**
   * What a link's own document says of its state. Only the last takes deleted links, and only it
   * and the first five take blocked ones.
   */
  public enum State {
    ANY,
    /** With the query's site among the reasons for its block. */
    BLOCKED_BY_SITE,
    NOT_BLOCKED_BY_SITE,
    BLOCKED_BY_ACCOUNT,
    NOT_BLOCKED_BY_ACCOUNT,
    /** Started, and neither disabled nor expired. */
    CURRENT,

    DISABLED,
    EXPIRED,
    SCHEDULED,
    /** And not beyond restoring. */
    DELETED
  }

  public LinkQuery(
      @Nullable ObjectId owner,
      @Nullable List<String> keys,
      @Nullable String site,
      List<SearchWords.Term> terms,
      State state,
      Instant now) {
    this(owner, keys, site, terms, state, now, Bounds.NONE);
  }

  /** Equal for the same search at any time. */
  public LinkQuery timeless() {
    return new LinkQuery(owner, keys, site, terms, state, Instant.EPOCH, bounds);
  }

  /** With the terms that narrow down the state. None for deleted links, which the index lacks. */
  public List<SearchWords.Term> indexedTerms() {
    List<SearchWords.Term> all = new ArrayList<>(terms);
    switch (state) {
      case EXPIRED -> all.addFirst(new SearchWords.Term(List.of(SearchWords.expiringBy(now))));
      case DISABLED, SCHEDULED -> all.addFirst(SearchWords.PAUSED);
      case CURRENT -> all.add(new SearchWords.Term(List.of(SearchWords.expiringFrom(now))));
      case ANY,
          BLOCKED_BY_SITE,
          NOT_BLOCKED_BY_SITE,
          BLOCKED_BY_ACCOUNT,
          NOT_BLOCKED_BY_ACCOUNT,
          DELETED -> {}
    }
    Instant expiresBefore = bounds.expiresBefore();
    if (expiresBefore != null) {
      all.addFirst(new SearchWords.Term(List.of(SearchWords.expiringBy(expiresBefore))));
    }
    return state == State.DELETED ? List.of() : all;
  }

  Bson filter() {
    List<Bson> all = new ArrayList<>(List.of(Filters.eq(Links.DELETED, state == State.DELETED)));
    if (owner != null) {
      all.add(Filters.eq(Links.OWNER, owner));
    }
    if (site != null) {
      all.add(Filters.eq(Links.SITES, site));
    }

    all.addAll(bounds.filters());
    all.addAll(ofState());
    for (SearchWords.Term term : terms) {
      all.add(term.filter());
    }
    return Filters.and(all);
  }

  private List<Bson> ofState() {
    Bson disabled = Filters.eq(DISABLED, true);
    Bson expired = Filters.lte(Links.EXPIRES_AT, now);
    Bson unstarted = Filters.gt(STARTS_AT, now);
    Bson open = Filters.eq("blocked", false);
    return switch (state) {
      case ANY -> List.of();
      case BLOCKED_BY_SITE -> List.of(Filters.eq(BLOCKED_HOSTS, site));
      case NOT_BLOCKED_BY_SITE -> List.of(Filters.ne(BLOCKED_HOSTS, site));
      case BLOCKED_BY_ACCOUNT -> List.of(Filters.eq(BY_ACCOUNT, true));
      case NOT_BLOCKED_BY_ACCOUNT -> List.of(Filters.ne(BY_ACCOUNT, true));
      case CURRENT -> List.of(open, Filters.nor(disabled, expired, unstarted));

      case DISABLED -> List.of(open, disabled);
      case EXPIRED -> List.of(open, expired, Filters.nor(disabled));
      case SCHEDULED -> List.of(open, unstarted, Filters.nor(disabled, expired));
      case DELETED ->
          List.of(
              Filters.ne("terms.url", ""),
              Filters.exists(Links.PURGING, false),
              Filters.not(Filters.regex("_id", "^" + LinkKeys.RETIRED)));
    };
  }
}
