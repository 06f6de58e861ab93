package io.tinyhop.redirect.resolve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.netty.util.AsciiString;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.cache.CachedLink;
import io.tinyhop.links.cache.Revision;
import io.tinyhop.links.rules.Rule;
import java.time.Instant;
import java.util.List;
import org.bson.types.ObjectId;

/**
 * A link as memory keeps it. Most have only the default terms and are kept in half the room, so
 * that a million fit: unpacking one costs far less than fetching it from Redis.
 */
sealed interface PackedLink {
  static PackedLink of(HeldLink held) {
    CachedLink link = held.link();
    Plain plain =
        new Plain(
            link.id(),
            link.owner(),
            link.revision().createdAtMillis(),
            link.revision().version(),
            held.location().toByteArray(),
            link.terms().expiresAt().toEpochMilli(),
            held.checkedAt());
    return plain.link().equals(link) ? plain : new Whole(held);
  }

  HeldLink unpack(String key);

  Revision revision();

  /** What it takes of the heap, with the cache's own entry but without the key's characters. */
  int bytes();

  /** A live, public link with an ASCII destination and every default. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a wrapper takes room.
  record Plain(
      ObjectId id,
      ObjectId owner,
      long storedAtMillis,
      int version,
      byte[] url,
      long expiresAtMillis,
      long checkedAt)
      implements PackedLink {
    private static final int BYTES_BESIDE_TEXT = 240;

    @Override
    public HeldLink unpack(String key) {
      return new HeldLink(
          key, link(), LinkKeys.addressOf(key), new AsciiString(url, false), checkedAt, null);
    }

    @Override
    public Revision revision() {
      return new Revision(storedAtMillis, version);
    }

    @Override
    public int bytes() {
      return BYTES_BESIDE_TEXT + url.length;
    }

    private CachedLink link() {
      LinkTerms terms =
          LinkTerms.of(new String(url, ISO_8859_1), Instant.ofEpochMilli(expiresAtMillis));
      return new CachedLink(id, owner, revision(), terms, false, false, null, null);
    }
  }

  /** Any other link. */
  record Whole(HeldLink held) implements PackedLink {
    private static final int BYTES_BESIDE_TEXT = 560;
    private static final int BYTES_A_VIEWER = 28;
    private static final int BYTES_A_RULE = 200;

    /** Of conditions, where a country of four characters is an object that two collections hold. */
    private static final int BYTES_A_CHARACTER = 12;

    @Override
    public HeldLink unpack(String key) {
      return held;
    }

    @Override
    public Revision revision() {
      return held.link().revision();
    }

    @Override
    public int bytes() {
      LinkTerms terms = held.link().terms();
      List<Rule> rules = requireNonNullElse(terms.rules(), List.of());
      return BYTES_BESIDE_TEXT
          + (terms.card() == null ? 0 : 2 * terms.card().toString().length())
          + terms.targets().stream().mapToInt(target -> 2 * target.location().length()).sum()
          + BYTES_A_VIEWER * terms.viewers().size()
          + rules.stream()
              .mapToInt(rule -> BYTES_A_RULE + BYTES_A_CHARACTER * rule.when().toString().length())
              .sum();
    }
  }
}
