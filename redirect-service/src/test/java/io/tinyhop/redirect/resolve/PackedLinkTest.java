package io.tinyhop.redirect.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.links.Card;
import io.tinyhop.links.Claim;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.cache.CachedLink;
import io.tinyhop.links.cache.Revision;
import io.tinyhop.links.rules.Target;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bson.types.ObjectId;

class PackedLinkTest {
  @Property(seed = "8")
  void everyLinkComesOutAsItWentIn(@ForAll Random random) {
    boolean accented = rarely(random);
    LinkTerms terms =
        new LinkTerms(
            accented ? "https://example.com/é" : "https://example.com/" + random.nextInt(),
            accented ? "https://example.com/%C3%A9" : null,
            Instant.ofEpochMilli(random.nextLong(1L << 42)),
            rarely(random),
            rarely(random) ? List.of(new ObjectId(3, 3)) : List.of(),
            rarely(random) ? "hash" : null,
            rarely(random) ? 5L : null,
            rarely(random) ? 301 : LinkTerms.DEFAULT_STATUS,
            !rarely(random),
            rarely(random) ? Instant.EPOCH : null,
            rarely(random) ? true : null,
            rarely(random) ? new Target("https://example.com/else", null) : null,
            null,
            null,
            rarely(random) ? true : null,
            rarely(random) ? true : null,
            rarely(random) ? new Card("Lunch", null, null) : null);
    var revision = new Revision(random.nextLong(1L << 42), random.nextInt(1000));
    var link =
        new CachedLink(
            new ObjectId(1, 1),
            new ObjectId(2, 2),
            revision,
            terms,
            rarely(random),
            rarely(random),
            rarely(random) ? "Code" : null,
            rarely(random) ? new Claim("_/other", new ObjectId(4, 4)) : null);
    String key = rarely(random) ? LinkKeys.of("go.example", "code") : LinkKeys.of("code");
    HeldLink held = HeldLink.of(key, link, random.nextLong());

    PackedLink packed = PackedLink.of(held);

    assertThat(packed.unpack(key)).isEqualTo(held);
    assertThat(packed.revision()).isEqualTo(revision);
  }

  @Example
  void aMillionOrdinaryLinksFitTheDefaultCache() {
    String key = LinkKeys.of("123456789");
    LinkTerms terms = LinkTerms.of("https://example.com/" + "a".repeat(120), Instant.EPOCH);
    var link =
        new CachedLink(
            new ObjectId(), new ObjectId(), new Revision(1, 1), terms, false, false, null, null);

    assertThat(key.length() + PackedLink.of(HeldLink.of(key, link, 0)).bytes()).isLessThan(400);
  }

  private static boolean rarely(Random random) {
    return random.nextInt(8) == 0;
  }
}
