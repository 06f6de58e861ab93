package io.tinyhop.link.core.arrivals;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import java.time.Instant;
import org.bson.types.ObjectId;

/**
 * What an import must know of the link that has a key. A batch of whole links could weigh 100 MB.
 *
 * @param access its terms, without the destination
 */
record Holder(
    ObjectId id,
    ObjectId owner,
    boolean deleted,
    boolean blocked,
    boolean edited,
    Instant storedAt,
    HashCode url,
    HashCode labels,
    LinkTerms access) {
  static Holder of(Link link) {
    return new Holder(
        link.id(),
        link.owner(),
        link.deleted(),
        link.blocked(),
        link.version() > 1,
        link.storedAt(),
        digestOf(link.terms().url()),
        digestOf(textOf(link.labels())),
        link.terms()
            .withUrl("")
            .withAsciiUrl(null)
            .withRules(null)
            .withSplit(null)
            .withFallback(null));
  }

  boolean leadsTo(String destination) {
    return url.equals(digestOf(destination));
  }

  boolean isLabelled(LinkLabels wanted) {
    return labels.equals(digestOf(textOf(wanted)));
  }

  static String textOf(LinkLabels labels) {
    return "\n"
        + labels.title()
        + "\n"
        + String.join("\n", labels.tags())
        + (labels.note() == null ? "" : "\n\n" + labels.note());
  }

  private static HashCode digestOf(String url) {
    return Hashing.sha256().hashUnencodedChars(url);
  }
}
