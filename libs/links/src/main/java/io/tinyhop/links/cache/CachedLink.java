package io.tinyhop.links.cache;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.mongodb.MongoClientSettings;
import io.tinyhop.links.Claim;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkTerms;
import java.nio.ByteBuffer;
import org.bson.RawBsonDocument;
import org.bson.codecs.Codec;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** What a redirect needs to know of a link. */
public record CachedLink(
    ObjectId id,
    ObjectId owner,
    Revision revision,
    LinkTerms terms,
    boolean deleted,
    boolean blocked,
    @Nullable String name,
    @Nullable Claim claim) {
  private static final Codec<CachedLink> CODEC =
      MongoClientSettings.getDefaultCodecRegistry().get(CachedLink.class);

  public static CachedLink of(Link link) {
    return new CachedLink(
        link.id(),
        link.owner(),
        Revision.of(link),
        link.terms(),
        link.deleted(),
        link.blocked(),
        link.name(),
        link.claim());
  }

  /** A claim is stored as deleted, and ends only when it is released. */
  public boolean hasEnded(long nowMillis) {
    return (deleted && claim == null) || nowMillis >= terms.expiresAt().toEpochMilli();
  }

  /** The revision as text, for Redis to compare, and then the link as BSON. */
  byte[] encode() {
    ByteBuffer bson = new RawBsonDocument(this, CODEC).getByteBuffer().asNIO();
    return ByteBuffer.allocate(Revision.WIDTH + bson.remaining())
        .put(revision.toText().getBytes(US_ASCII))
        .put(bson)
        .array();
  }

  static CachedLink decode(byte[] bytes) {
    return new RawBsonDocument(bytes, Revision.WIDTH, bytes.length - Revision.WIDTH).decode(CODEC);
  }
}
