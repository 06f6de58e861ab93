package io.tinyhop.link.parts.fields;

import io.tinyhop.links.Link;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import java.time.Instant;

/** All that an owner has chosen for a link, as it is stored. */
public record Choices(LinkTerms terms, LinkLabels labels) {
  /** What a new link's fields are set on. */
  public static final Choices BLANK = new Choices(LinkTerms.of("", Instant.EPOCH), LinkLabels.NONE);

  public static Choices of(Link link) {
    return new Choices(link.terms(), link.labels());
  }
}
