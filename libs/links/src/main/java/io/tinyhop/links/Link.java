package io.tinyhop.links;

import io.quarkus.mongodb.panache.common.MongoEntity;
import java.time.Instant;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * A link as MongoDB holds it.
 *
 * @param id what clicks belong to, so that a code used again starts with none
 * @param plain whether its owner gets this link again by repeating the request that made it
 * @param unpublishedSince set by each change, and cleared once the caches surely know of it
 */
@MongoEntity(collection = "links")
public record Link(
    @BsonId String key,
    ObjectId id,
    ObjectId owner,
    LinkTerms terms,
    boolean plain,
    boolean deleted,
    Instant createdAt,
    int version,
    @Nullable Instant unpublishedSince) {

  public static Link create(
      String key, ObjectId owner, LinkTerms terms, boolean plain, Instant now) {
    return new Link(key, new ObjectId(), owner, terms, plain, false, now, 1, null);
  }

  public String code() {
    return LinkKeys.codeOf(key);
  }

  public Link renewed(Instant expiresAt, Instant now) {
    return changed(terms.expiringAt(expiresAt), deleted, now);
  }

  /** A deleted link expires then and there, so that one rule purges both kinds. */
  public Link asDeleted(Instant now) {
    return changed(terms.expiresAt().isBefore(now) ? terms : terms.expiringAt(now), true, now);
  }

  /** A new link in this one's place. It is newer for the caches even if the clock went back. */
  public Link successor(LinkTerms newTerms, Instant now) {
    Instant created = now.isAfter(createdAt) ? now : createdAt.plusMillis(1);
    return new Link(key, new ObjectId(), owner, newTerms, plain, false, created, 1, now);
  }

  Link retired() {
    return new Link(LinkKeys.retired(id), id, owner, terms, false, true, createdAt, version, null);
  }

  private Link changed(LinkTerms newTerms, boolean nowDeleted, Instant now) {
    return new Link(key, id, owner, newTerms, plain, nowDeleted, createdAt, version + 1, now);
  }
}
