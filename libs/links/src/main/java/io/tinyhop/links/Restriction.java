package io.tinyhop.links;

import com.mongodb.client.model.Filters;
import java.time.Instant;
import java.util.stream.Stream;
import org.bson.conversions.Bson;

/**
 * The terms that keep a link's destinations from somebody. The gate, previews, shared pages,
 * fetches and the rule for permanent redirects all go by this list. The gate applies them in its
 * order.
 */
public enum Restriction {
  PRIVATE(Scope.WHO),
  PASSWORD(Scope.WHO),
  START(Scope.WHEN),
  CLICK_LIMIT(Scope.HOW_MANY);

  /** What a restriction decides. */
  public enum Scope {
    /** It also guards the fallback. */
    WHO,
    WHEN,
    HOW_MANY
  }

  private static final Restriction[] ALL = values();

  private final Scope scope;

  Restriction(Scope scope) {
    this.scope = scope;
  }

  /** Whether it refuses some visits and admits others at one and the same time. */
  public boolean protects() {
    return scope != Scope.WHEN;
  }

  public boolean choosesVisitors() {
    return scope == Scope.WHO;
  }

  public boolean isOn(LinkTerms terms, long nowMillis) {
    return switch (this) {
      case PRIVATE -> terms.isPrivate();
      case PASSWORD -> terms.passwordHash() != null;
      case START -> terms.startsAfter(nowMillis);
      case CLICK_LIMIT -> terms.maxClicks() != null;
    };
  }

  /** As {@link #isOn}, for MongoDB. */
  private Bson filter(Instant now) {
    return switch (this) {
      case PRIVATE -> Filters.eq("terms.isPrivate", true);
      case PASSWORD -> Filters.ne("terms.passwordHash", null);
      case START -> Filters.gt("terms.startsAt", now);
      case CLICK_LIMIT -> Filters.ne("terms.maxClicks", null);
    };
  }

  static boolean anyIsOn(LinkTerms terms, long nowMillis) {
    for (Restriction restriction : ALL) {
      if (restriction.isOn(terms, nowMillis)) {
        return true;
      }
    }
    return false;
  }

  static boolean anyProtects(LinkTerms terms) {
    for (Restriction restriction : ALL) {
      if (restriction.protects() && restriction.isOn(terms, 0)) {
        return true;
      }
    }
    return false;
  }

  /** As {@link LinkTerms#isPublicAt}, for MongoDB. */
  static Bson publicAt(Instant now) {
    return Filters.nor(Stream.of(ALL).map(restriction -> restriction.filter(now)).toList());
  }
}
