package io.tinyhop.link.core;

import static java.util.Objects.requireNonNull;

import io.tinyhop.events.SharedPages;
import io.tinyhop.identity.Secrets;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** What the token of a shared page opens. */
@Singleton
public class SharedLinks {
  private final SharedPages pages;
  private final Links links;
  private final Limits limits;

  SharedLinks(SharedPages pages, Links links, Limits limits) {
    this.pages = pages;
    this.links = links;
    this.limits = limits;
  }

  public Optional<SharedPages.SharedPage> open(String token, String callersAddress) {
    limits.take(Limit.SHARED_STATS, callersAddress, 1);
    return pages.findByIdOptional(Secrets.hash(token)).filter(page -> page.pausedBecause() == null);
  }

  /** For a page that is not a tag's. */
  public Optional<Link> linkOf(SharedPages.SharedPage page) {
    return links
        .findByIdOptional(requireNonNull(page.linkKey()))
        .filter(
            link ->
                link.id().equals(page.link())
                    && link.owner().equals(page.owner())
                    && !link.deleted());
  }

  public boolean anyRestrictedAmong(List<Links.Entry> tagged) {
    return links.lists().anyRestrictedAmong(tagged);
  }
}
